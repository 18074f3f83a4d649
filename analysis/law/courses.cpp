#include "analysis/law/courses.h"

namespace drover {

std::vector<SampleIndices> coursesOf(const Tracks& tracks, std::span<const Sample> samples) {
    std::vector<SampleIndices> courses;
    std::vector<std::pair<std::uint32_t, std::size_t>> latest(tracks.animals.size(), {UINT32_MAX, 0}); // clip, course
    for (std::uint32_t i = 0; i < samples.size(); ++i) {
        const std::uint32_t animal = tracks.animal[samples[i].row];
        if (tracks.animals[animal].id.empty()) continue;
        if (const std::uint32_t clip = tracks.frames[samples[i].frame].clip; latest[animal].first != clip) {
            latest[animal] = {clip, courses.size()};
            courses.emplace_back();
        }
        courses[latest[animal].second].push_back(i);
    }
    return courses;
}

} // namespace drover
