#include "app/command_line.h"
#include "app/terminal.h"
#include "core/base/parallel.h"
#include "core/base/platform.h"
#include "core/base/vector_width.h"

#include <QtGlobal>
#include <iostream>

int main(int argc, char** argv) {
    const auto fail = [](const char* message, int status) {
        std::cerr << "drover: " << message << '\n';
        return status;
    };
    drover::tidyUpOnSignals();
    try {
        if (auto invocation = drover::parseCommandLine(argc, argv)) {
            drover::setThreadLimit(invocation->call.threads);
            drover::setLaneLimit(qEnvironmentVariableIntValue("DROVER_LANES"));
            drover::Terminal terminal;
            invocation->call.host = &terminal;
            drover::printAnswer(invocation->call, invocation->command.run(invocation->call));
        }
        return std::cout.flush() ? 0 : fail("cannot write to standard output.", 1);
    } catch (const drover::UsageError& error) {
        return fail(error.what(), 2);
    } catch (const std::bad_alloc&) {
        return fail("there is not enough memory for this.", 1);
    } catch (const std::exception& error) {
        return fail(error.what(), 1);
    }
}
