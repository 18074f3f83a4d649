#pragma once

#include "app/commands/command.h"

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

/// The private module drover._core. The package around it checks what users give, and shapes what they get.
namespace drover {

namespace py = pybind11;

void bindCommands(py::module_& module);
void bindRules(py::module_& module);
void bindWorld(py::module_& module);
void bindStepping(py::module_& module);

/// Does `work` on another thread, without the GIL, and meanwhile calls `show(activity, fraction)`. Ctrl+C cancels it.
void runWatched(const std::function<void(Progress&)>& work, const py::object& show);
/// Whether any thread is in that.
bool isAnyRunning();
/// Cancels those calls and waits for them, as no thread may ask for the GIL once Python has ended.
void endAllCalls();

/// Holds the GIL round a user's function, and lets Ctrl+C reach one that never returns.
class InUserCode {
public:
    InUserCode();
    ~InUserCode();
    InUserCode(const InUserCode&) = delete;
    InUserCode& operator=(const InUserCode&) = delete;

private:
    py::gil_scoped_acquire held_;
};

/// A figure for drover._figures to draw, from the `charts` of its panels.
py::dict describe(const Figure& figure, std::span<const Chart> charts, const Settings& settings);

/// What a rule may know at the start of a step. `requirePresent` may be called later, and throws once that step is
/// over.
py::dict stateOf(const View& view, std::function<void()> requirePresent);
py::dict stateOf(const DogView& view, std::function<void()> requirePresent);

inline constexpr const char* worldIsOld = "This world is that of an earlier step, so its field cannot be asked.";

/// Text that need not be UTF-8, as it may hold a file's name.
inline py::str textOf(const std::string& bytes) {
    return py::bytes(bytes).attr("decode")("utf-8", "replace");
}

/// Arrays cross as bytes, so the module is tied to no version of NumPy.
template <class Values>
py::bytearray bytesOf(const Values& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(values[0])};
}

inline std::vector<Vec2> pointsIn(const py::bytes& bytes) {
    const std::string_view raw = bytes;
    std::vector<Vec2> points(raw.size() / sizeof(Vec2));
    std::ranges::copy(raw.substr(0, points.size() * sizeof(Vec2)), reinterpret_cast<char*>(points.data()));
    return points;
}

} // namespace drover
