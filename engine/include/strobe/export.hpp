#pragma once

/// @file
/// Marks what the libraries export when they are shared. All else in them is hidden.
///
/// They export functions and no data, so a game calls into a DLL without `dllimport`, and compiles the same whether it
/// links Strobe statically or not.

/// @cond
#if defined(_WIN32)

#if defined(STROBE_BUILDING_SHARED_ENGINE)
#define STROBE_API __declspec(dllexport)
#else
#define STROBE_API
#endif

#if defined(STROBE_BUILDING_SHARED_DIAGNOSTICS)
#define STROBE_DIAGNOSTICS_API __declspec(dllexport)
#else
#define STROBE_DIAGNOSTICS_API
#endif

#if defined(STROBE_BUILDING_SHARED_GLTF)
#define STROBE_GLTF_API __declspec(dllexport)
#else
#define STROBE_GLTF_API
#endif

#else

#define STROBE_API __attribute__((visibility("default")))
#define STROBE_DIAGNOSTICS_API STROBE_API
#define STROBE_GLTF_API STROBE_API

#endif
/// @endcond
