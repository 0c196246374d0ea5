#include <fstream>  // Its writer needs this, even without a file system.

#define TINYGLTF_IMPLEMENTATION
#include <tiny_gltf.h>
