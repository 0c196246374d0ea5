#ifndef STROBE_C_BASE_H
#define STROBE_C_BASE_H

/** What the generated headers build on. Include <strobe/strobe.h> instead. */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if !defined(STROBE_BUILDING_SHARED_C)
#define STROBE_C_API
#elif defined(_WIN32)
#define STROBE_C_API __declspec(dllexport)
#else
#define STROBE_C_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

/** In nanoseconds. */
typedef int64_t StrobeDuration;

/** Frees a result whose comment says so, with all that it points to. Does nothing with null. */
STROBE_C_API void strobe_free(void* result);

#ifdef __cplusplus
}
#endif

#endif
