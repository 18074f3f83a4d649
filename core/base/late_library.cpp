#include "core/base/late_library.h"

#include "core/base/error.h"

#include <dlfcn.h>
#include <fmt/format.h>

namespace drover {

void* functionIn(const char* library, const char* name) {
    void* loaded = dlopen(library, RTLD_LAZY);
    void* function = loaded != nullptr ? dlsym(loaded, name) : nullptr;
    if (function == nullptr)
        throw Error(fmt::format("This needs the library {}, which cannot be loaded: {}.", library, dlerror()));
    return function;
}

} // namespace drover
