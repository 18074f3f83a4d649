#include "analysis/clean/track_edits.h"
#include "analysis/import/formats/pandas_frame.h"
#include "analysis/import/tables/timestamp.h"
#include "core/base/toml_file.h"
#include "core/sim/scenario_checks.h"

/// Any bytes as each of the small languages: a date, id edits, the names in a pandas table, and a scenario.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer fixes the name
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    using namespace drover;
    const std::string text(data, size);
    const auto refusing = [](const std::function<void()>& parse) {
        try {
            parse();
        } catch (const Error&) {
            return; // a refusal is a right answer
        }
    };
    if (const std::optional<Stamp> stamp = parseStamp(text)) Calendar({}).seconds(*stamp);
    refusing([&] { parseEdits(text); });
    refusing([&] { tuplesInPickle(text); });
    refusing([&] {
        Scenario scenario;
        scenario.assign(parseToml(text, "fuzz.toml"));
        checkScenario(scenario);
    });
    return 0;
}
