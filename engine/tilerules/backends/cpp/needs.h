#if __cplusplus < 201703L && !(defined(_MSVC_LANG) && _MSVC_LANG >= 201703L)
#error "this file needs C++17; compile it with -std=c++17, after any other -std option of the project"
#elif defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "tiling data is little-endian, and this target is not"
#else
