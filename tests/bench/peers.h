#pragma once

#include <string>
#include <vector>

namespace drover::test {

/// The last number that one of the scripts in peers/ prints, run by the Python that DROVER_PEER_PYTHON names.
/// NaN if that is not set.
double askPeer(const std::string& script, const std::vector<std::string>& arguments);

} // namespace drover::test
