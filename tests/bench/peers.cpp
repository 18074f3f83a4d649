#include "tests/bench/peers.h"

#include "core/base/range.h"
#include "tests/bench/process_cost.h"

#include <QString>

namespace drover::test {

double askPeer(const std::string& script, const std::vector<std::string>& arguments) {
    if (qEnvironmentVariableIsEmpty("DROVER_PEER_PYTHON")) return missing;
    std::vector<std::string> command{"env", "NUMBA_NUM_THREADS=1",
                                     qEnvironmentVariable("DROVER_PEER_PYTHON").toStdString(),
                                     DROVER_PEERS "/" + script};
    command.insert(command.end(), arguments.begin(), arguments.end());
    return QString::fromStdString(costOf(command).output).simplified().section(' ', -1).toDouble();
}

} // namespace drover::test
