#pragma once

namespace drover {

/// A function of a shared library, which is loaded now if it has not been. Throws Error if either is missing.
void* functionIn(const char* library, const char* name);

} // namespace drover

/// Stands for a C function, with its declared type. A large library that few jobs need then costs nothing at the start.
#define DROVER_LATE(library, function)                                                                                 \
    ([] {                                                                                                              \
        static const auto found = reinterpret_cast<decltype(&(function))>(::drover::functionIn(library, #function));   \
        return found;                                                                                                  \
    }())
