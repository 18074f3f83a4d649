#include "analysis/study/mending.h"

#include "analysis/clean/clean_settings.h"
#include "analysis/clean/pins.h"
#include "analysis/import/projection.h"

#include <algorithm>

namespace drover {

void addEdit(Study& study, const Recording& data, const Clip& clip, TrackEdit edit) {
    const Pooling::Member* member = data.pooledFrom(clip);
    const Recording& own = data.memberOf(clip);
    RecordingEntry& entry = member != nullptr
                                ? *std::ranges::find(study.recordings, member->name, &RecordingEntry::name)
                                : study.recordings[0];
    const auto recipe = readSettings<CleanSettings>(entry.settings);
    // Edits come before cutting and resampling, which give other ids and frames.
    if (recipe.resample)
        throw Error("The tracks cannot be mended while they are resampled. Clear clean.resample first.");

    std::string trial = data.tracks.trials[clip.trial];
    if (member != nullptr) trial = data.pool.ofTrial.at(trial).trial;
    const Clip& ownClip = *std::ranges::find_if(own.tracks.clips, [&](const Clip& one) {
        return one.name == clip.name && own.tracks.trials[one.trial] == trial;
    });
    if (own.tracks.clips.size() > 1) {
        edit.trial = trial;
        edit.clip = clip.name;
    }
    for (EditedAnimal* animal : edit.animals())
        if (const std::string prefix = data.idPrefixIn(clip); animal->id.starts_with(prefix))
            animal->id.erase(0, prefix.size());
    if (edit.places() && member != nullptr && data.tracks.units.inFile.place() && !own.footage)
        edit.place = toFileAxes(edit.place, data.tracks.units.inFile);
    else if (edit.places())
        edit.place = inSource(own, edit.frame, edit.place - (member != nullptr ? member->shift : Vec2()));

    // Where the view does not show a table's own positions, its ids are the surer hold.
    const bool pins = own.footage || (!recipe.smooth && own.tracks.units.length != bodyLengthUnit);
    std::vector<TrackEdit> edits = parseEdits(recipe.edits);
    edits.push_back(pins ? pinnedIn(edit, own, ownClip) : edit);
    entry.settings["clean.edits"] = editsText(edits);
}

void removeEdit(RecordingEntry& recording, std::size_t index) {
    std::vector<TrackEdit> edits = parseEdits(recording.text("clean.edits"));
    if (index < edits.size()) edits.erase(edits.begin() + static_cast<std::ptrdiff_t>(index));
    recording.settings["clean.edits"] = editsText(edits);
}

} // namespace drover
