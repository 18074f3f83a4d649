#pragma once

#include <string>

namespace drover {

/// The bytes of resources/detector/sheep.onnx. The build writes this function.
std::string builtInNetwork();

} // namespace drover
