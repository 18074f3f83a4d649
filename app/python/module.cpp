#include "app/python/bindings.h"

namespace drover {
namespace {

void raiseAs(const char* type, const Error& error) {
    PyErr_SetObject(py::module_::import("drover._errors").attr(type).ptr(), textOf(error.what()).ptr());
}

void translate(std::exception_ptr thrown) {
    try {
        std::rethrow_exception(std::move(thrown));
    } catch (const UsageError& error) {
        raiseAs("UsageError", error);
    } catch (const Error& error) {
        raiseAs("Error", error);
    }
}

} // namespace
} // namespace drover

PYBIND11_MODULE(_core, module) { // NOLINT: the macro's own code
    pybind11::register_local_exception_translator(drover::translate);
    module.attr("version") = drover::programVersion();
    pybind11::module_::import("atexit").attr("register")(pybind11::cpp_function(drover::endAllCalls));
    drover::bindCommands(module);
    drover::bindRules(module);
    drover::bindWorld(module);
    drover::bindStepping(module);
}
