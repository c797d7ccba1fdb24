#include <cstdarg>
#include <string_view>
#include <utility>

#include "exe_graph/runtime/tiling_context.h"
#include "tiling/platform/platform_ascendc.h"

// Define these first to use the project's own log. The context may be null.
#ifndef TILERULES_LOG_ERROR
#define TILERULES_LOG_ERROR(context, text) std::fprintf(stderr, "[ERROR] %s\n", text)
#endif
#ifndef TILERULES_LOG_WARNING
#define TILERULES_LOG_WARNING(context, text) std::fprintf(stderr, "[WARNING] %s\n", text)
#endif
