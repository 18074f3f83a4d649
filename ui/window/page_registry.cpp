#include "ui/window/page_registry.h"

#include "ui/panes/animals_page.h"
#include "ui/panes/checks_pane.h"
#include "ui/panes/compare_pane.h"
#include "ui/panes/data_pane.h"
#include "ui/panes/fit_pane.h"
#include "ui/panes/law_pane.h"
#include "ui/panes/live_pane.h"
#include "ui/panes/maps_pane.h"
#include "ui/panes/optimise_pane.h"
#include "ui/panes/quality_pane.h"
#include "ui/panes/states_page.h"
#include "ui/panes/sweep_pane.h"
#include "ui/panes/time_page.h"
#include "ui/panes/tracks_page.h"
#include "ui/panes/trials_page.h"
#include "ui/panes/video_pane.h"

namespace drover {
namespace {

template <class Kind>
Page* makePage(Document& document) {
    return new Kind(document);
}

} // namespace

const std::vector<PageEntry>& pageEntries() {
    using enum SharedControls;
    static const std::vector<PageEntry> entries{
        {WorkStep::data, "Recording", makePage<DataPane>, recording, PageId::law, "see the law"},
        {WorkStep::data, "Footage", makePage<VideoPane>, recording, PageId::tracks, "check the tracks"},
        {WorkStep::data, "Tracks", makePage<TracksPage>, recording, PageId::law, "see the law"},
        {WorkStep::data, "Quality", makePage<QualityPane>, recording, PageId::law, "see the law"},
        {WorkStep::law, "Law", makePage<LawPane>, sampling, PageId::checks, "check the law"},
        {WorkStep::law, "Maps", makePage<MapsPane>, sampling, PageId::checks, "check the law"},
        {WorkStep::law, "Checks", makePage<ChecksPane>, sampling, PageId::fit, "fit a herd"},
        {WorkStep::law, "States", makePage<StatesPage>, sampling, PageId::fit, "fit a herd"},
        {WorkStep::law, "Trials", makePage<TrialsPage>, sampling, PageId::fit, "fit a herd"},
        {WorkStep::law, "Animals", makePage<AnimalsPage>, sampling, PageId::fit, "fit a herd"},
        {WorkStep::law, "Time", makePage<TimePage>, sampling, PageId::fit, "fit a herd"},
        {WorkStep::model, "Fit", makePage<FitPane>, scenario, PageId::comparison, "compare the herds"},
        {WorkStep::model, "Comparison", makePage<ComparePane>, scenario, PageId::field, "herd it in a field"},
        {WorkStep::herding, "Field", makePage<LivePane>, scenario, PageId::bestDogs, "find the best dogs"},
        {WorkStep::herding, "Best dogs", makePage<OptimisePane>, scenario, PageId::sweeps, "vary the settings"},
        {WorkStep::herding, "Sweeps", makePage<SweepPane>, scenario, std::nullopt, "export a report"}};
    return entries;
}

} // namespace drover
