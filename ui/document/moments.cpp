#include "ui/document/moments.h"

#include "analysis/law/density_bins.h"

namespace drover {

void Moments::goToCell(MapFrame frame, Vec2 point) {
    if (!document_.shown()) return;
    const CellMap& map = document_.shown().analysis->map(frame);
    const auto cell = std::ranges::find_if(map.cells, [&](const MapCell& one) {
        return 2 * std::max(std::abs(one.centre.x - point.x), std::abs(one.centre.y - point.y)) <= map.cellSize;
    });
    if (cell != map.cells.end())
        goToNext(
            [&](std::size_t sample) { return std::cmp_equal(map.cellOfSample[sample], cell - map.cells.begin()); });
}

void Moments::goToPoint(LawFit kind, Vec2 point) {
    if (!document_.shown() || !document_.shown().analysis->fit(kind)) return;
    const Analysis& analysis = *document_.shown().analysis;
    const Fit& fit = *analysis.fit(kind);
    const double tallest = std::max(1.0, std::ranges::max(fit.points, {}, &FitPoint::spread).spread);
    const auto nearest = std::ranges::min_element(fit.points, {}, [&](const FitPoint& one) {
        return length({(one.density - point.x) / fit.densityRange().high, (one.spread - point.y) / tallest});
    });
    goToNext([&](std::size_t sample) {
        if (kind == LawFit::cells) return analysis.classicGround().cellOfSample[sample] == nearest->group;
        return fit.bins.binOf(analysis.rows.samples[sample].density) == nearest->group;
    });
}

void Moments::goToNext(const std::function<bool(std::size_t)>& belongs) {
    constexpr std::uint32_t framesBetweenStays = 10;
    const AnalysedRecording subject = document_.shown();
    const std::vector<Sample>& samples = subject.analysis->rows.samples;
    std::vector<std::uint32_t> visits;
    std::uint32_t last = 0;
    for (std::size_t s = 0; s < samples.size(); ++s) {
        if (!belongs(s)) continue;
        if (visits.empty() || samples[s].frame > last + framesBetweenStays) visits.push_back(samples[s].frame);
        last = samples[s].frame;
    }
    if (visits.empty()) return;
    if (std::exchange(visits_, visits) != visits) next_ = 0;
    const std::size_t visit = next_++ % visits.size();
    const Frame& frame = subject.tracks().frames[visits[visit]];
    Q_EMIT document_.said(QObject::tr("Moment %1 of %2: %3. Click again for the next.")
                              .arg(visit + 1)
                              .arg(visits.size())
                              .arg(QString::fromStdString(placeOf(subject.tracks(), frame, {}))));
    if (document_.subject() == Subject::simulation && !document_.likeRun()) {
        Q_EMIT document_.liveMomentWanted(frame.time);
        return;
    }
    // A run like the recording plays on the recording's clock.
    const Tracks& clock = document_.data().tracks();
    const Clip& own = subject.tracks().clips[frame.clip];
    const auto clip = std::ranges::find_if(clock.clips, [&](const Clip& one) {
        return one.name == own.name && clock.trials[one.trial] == subject.tracks().trials[own.trial];
    });
    if (clip != clock.clips.end())
        Q_EMIT document_.momentWanted(playingStarts(clock)[clip - clock.clips.begin()] + frame.time -
                                      clock.frames[clip->firstFrame].time);
}

} // namespace drover
