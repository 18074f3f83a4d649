#pragma once

#include <string>

namespace drover {

std::string programVersion();
/// Differs between any two builds whose results may differ, even of one version.
std::string sourceFingerprint();

} // namespace drover
