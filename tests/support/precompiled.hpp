#pragma once

// What nearly every test includes. No source relies on this list.

#include <gtest/gtest.h>
#include <strobe/strobe.hpp>

#include <algorithm>
#include <filesystem>
#include <map>
#include <random>
#include <set>
#include <thread>
#include <vector>
