#include "analysis/fit/fit_herd.h"

#include "analysis/evidence/fit_settings.h"
#include "analysis/fit/fit_method.h"
#include "analysis/fit/judge.h"
#include "analysis/learn/learn_settings.h"
#include "analysis/run/law_input.h"
#include "core/base/registry.h"
#include "core/base/text_file.h"
#include "core/sim/judgement.h"

#include <fmt/format.h>

namespace drover {
namespace {

/// A method's herd, or a rival, on its way through the judging.
struct Entrant {
    Contender contender;
    FitFunction fit;
    bool mayWin = true;
    std::vector<Scenario> byFold;
    std::optional<Fitted> last;
    bool isFinal = false;     ///< `last` is what would be kept
    bool sawTheFolds = false; ///< it could not be fitted without them
    Realism realism;
};

/// Under 0.5 is no success: the forest has then learned how the trials differ.
double distinctnessOf(const Auc& auc) {
    return std::isnan(auc.value) ? 1 : 0.5 + std::abs(auc.value - 0.5);
}

/// Of those that the classifier does not clearly tell more easily than the best, the nearest in distribution. A score
/// on fewer held-out parts than another's is the kinder for it, and does not count.
std::vector<Entrant>::iterator bestOf(std::vector<Entrant>& entrants) {
    const auto partsOf = [](const Entrant& one) { return one.mayWin && !one.sawTheFolds ? one.byFold.size() : 0; };
    const std::size_t most = partsOf(std::ranges::max(entrants, {}, partsOf));
    const auto distinctness = [&](const Entrant& one) {
        return one.mayWin && partsOf(one) == most ? distinctnessOf(one.contender.auc) : 2;
    };
    const auto hardest = std::ranges::min_element(entrants, {}, distinctness);
    const double limit = std::fmax(distinctness(*hardest), hardest->contender.auc.interval.high);
    return std::ranges::min_element(entrants, {}, [&](const Entrant& one) {
        return std::pair(distinctness(one) > limit, one.contender.distance());
    });
}

class Contest {
public:
    Contest(const Recording& recording, const FitOrder& order, Progress& progress)
        : order_(order), progress_(progress),
          evidence_(recording, order.start, order.settings, holdOutKeyOf(order.method, order.settings), progress),
          made_{.warnings = evidence_.warnings()} {}

    /// For a user who wants only the fit.
    FittedHerd withoutJudging(const FitMethod& method) && {
        made_.method = method.name;
        made_.fitted = fitBy(method.fit, evidence_.fitted(), Effort::full);
        made_.split = {evidence_.fitted().trials, evidence_.namedTrials()};
        append(made_.warnings, made_.fitted.warnings);
        return std::move(made_);
    }

    FittedHerd decide() && {
        for (const FitMethod& method : fitMethods())
            if (order_.method.empty() || order_.method == method.name) enter(method);
        if (entrants_.empty()) {
            std::string causes = "No method can fit a herd to this recording.";
            for (const PassedOver& one : made_.passedOver) causes += fmt::format("\n  {}: {}", one.method, one.why);
            throw Error(causes);
        }
        const auto best = bestOf(entrants_);
        std::rotate(entrants_.begin(), best, best + 1);
        if (order_.show && best != entrants_.begin()) order_.show(entrants_[0].last->scenario);
        for (Entrant& one : entrants_) {
            if (&one == entrants_.data() || !one.mayWin) finish(one);
            made_.ranking.push_back(one.contender);
        }
        std::ranges::stable_sort(std::span(made_.ranking).subspan(1), {}, &Contender::distance);
        keep(entrants_[0]);
        return std::move(made_);
    }

private:
    Fitted fitBy(const FitFunction& fit, const Tracks& tracks, Effort effort) {
        Fitted fitted = fit({evidence_, tracks, order_.start, order_.settings, effort, progress_});
        stopped_ = stopped_ || fitted.interrupted;
        hasAHerd_ = true;
        return fitted;
    }

    /// Whether `work` ran to its end. A user's wish to stop ends it only if there is a herd to keep.
    bool unlessStopped(const std::function<void()>& work) {
        try {
            if (stopped_) return false;
            work();
            return true;
        } catch (const Cancelled&) {
            if (!hasAHerd_ || !progress_.takeInterruption()) throw;
            stopped_ = true;
            return false;
        }
    }

    /// A herd is never kept without its verdict, so a stop during the judging only starts that again.
    void evenIfStopped(const std::function<void()>& work) {
        if (!unlessStopped(work)) work();
    }

    void enter(const FitMethod& method) {
        const bool isNamed = !order_.method.empty();
        const std::vector<Rival> rivals =
            isNamed && method.rivals ? method.rivals(evidence_, order_.start, order_.settings) : std::vector<Rival>();
        std::string why = isNamed ? "" : method.whyUnsuited(evidence_, order_.start);
        try {
            const std::size_t judged = entrants_.size();
            if (why.empty()) unlessStopped([&] { judge({{method.name, method.name}, method.fit}); });
            if (why.empty() && entrants_.size() == judged) why = "The fit was stopped before it had been judged.";
        } catch (const UsageError&) {
            throw;
        } catch (const Error& error) {
            if (isNamed) throw;
            why = error.what();
        }
        if (!why.empty()) made_.passedOver.push_back({method.name, why});
        for (const Rival& rival : rivals) unlessStopped([&] { judge({{rival.name, method.name}, rival.fit, false}); });
    }

    void fitWithoutEachFold(Entrant& one) {
        for (std::uint32_t fold = 0; fold < evidence_.folds().count && !stopped_; ++fold) {
            const Progress::Part part(progress_,
                                      fmt::format("without part {} of {}", fold + 1, evidence_.folds().count));
            one.last = fitBy(one.fit, evidence_.without(fold), Effort::search);
            one.byFold.push_back(one.last->scenario);
            if (order_.show && fold == 0 && entrants_.empty()) order_.show(one.last->scenario);
        }
    }

    void judge(Entrant one) {
        try {
            if (evidence_.namedTrials().empty()) unlessStopped([&] { fitWithoutEachFold(one); });
        } catch (const Error&) { // if the whole will not do either, that says why
            one.byFold.clear();
            one.sawTheFolds = true;
        }
        if (one.byFold.empty()) {
            if (stopped_) return;
            one.last = fitBy(one.fit, evidence_.fitted(), Effort::full);
            one.isFinal = true;
            one.byFold.assign(evidence_.folds().count, one.last->scenario);
            if (order_.show && entrants_.empty()) order_.show(one.last->scenario);
        }
        evenIfStopped([&] {
            if (!judge_)
                judge_.emplace(evidence_, readSettings<CalibrateSettings>(order_.settings).replicates,
                               static_cast<std::uint64_t>(order_.start.read<RunSettings>().seed), progress_);
            progress_.begin("Judging " + one.contender.name);
            score(one.contender, one.isFinal ? std::optional(one.last->scenario) : std::nullopt, one);
            one.realism = judge_->realism(one.byFold);
        });
        one.contender.auc = one.realism.auc;
        entrants_.push_back(std::move(one));
    }

    void score(Contender& contender, const std::optional<Scenario>& whole, const Entrant& folds) const {
        contender.scenario = whole;
        if (whole) contender.fitted = judge_->fittedScore(*whole);
        if (!folds.sawTheFolds) contender.heldOut = judge_->heldOutScore(folds.byFold);
    }

    /// Fits it to everything. After a stop, the fit without a fold stands in.
    void finish(Entrant& one) {
        if (one.isFinal) return;
        unlessStopped([&] { one.last = fitBy(one.fit, evidence_.fitted(), Effort::full); });
        one.contender.scenario = one.last->scenario;
        evenIfStopped([&] { one.contender.fitted = judge_->fittedScore(one.last->scenario); });
    }

    /// The same herd with constant noise, and with the measured law as its noise.
    std::vector<Contender> otherNoises(const Entrant& kept) const {
        std::vector<Contender> noises;
        const auto varied = [](Scenario scenario, bool constant) {
            const DensityLaw law = readLaw(scenario.given());
            const std::optional<SpreadCurve> input = scenario.read<LawUse>().input();
            if (!input) return scenario;
            if (constant) return withConstantNoise(scenario, input->asked(law.medianDensity.value_or(0)));
            scenario.assign({{"law.input_intercept", law.line().intercept}, {"law.input_slope", law.line().slope}});
            return scenario;
        };
        for (const bool constant : {true, false}) {
            Entrant other{{constant ? "constant noise" : "direct law"}};
            other.sawTheFolds = kept.sawTheFolds;
            for (const Scenario& one : kept.byFold) other.byFold.push_back(varied(one, constant));
            score(other.contender, varied(kept.last->scenario, constant), other);
            noises.push_back(other.contender);
        }
        noises.emplace_back(kept.contender).name = "matched law";
        return noises;
    }

    void keep(const Entrant& kept) {
        made_.method = kept.contender.method;
        made_.fitted = *kept.last;
        made_.split = judge_->split();
        made_.realism = kept.realism;
        evenIfStopped([&] {
            made_.realism->forecast = judge_->forecast(kept.byFold);
            progress_.begin("Comparing the laws");
            judge_->compareLaws(made_);
            made_.noises = made_.fitted.scenario.usesLaw() ? otherNoises(kept) : std::vector<Contender>();
        });
        append(made_.warnings, made_.fitted.warnings);
        made_.fitted.interrupted = stopped_;
        if (stopped_)
            made_.warnings.push_back({"interrupted", "The fit was stopped. This is the best herd so far, and it may "
                                                     "be fitted to only a part of the recording."});
        if (kept.byFold.size() < evidence_.folds().count)
            made_.split.judgedOn = fmt::format("only the first {} of {} held-out parts, which flatters it",
                                               kept.byFold.size(), evidence_.folds().count);
        if (!kept.sawTheFolds) return;
        made_.split.judgedOn = "the data that it was fitted to";
        made_.warnings.push_back({"nothing_held_out",
                                  "No herd could be fitted with a part held out, so this one is judged on the data "
                                  "that it was fitted to, which flatters it."});
    }

    const FitOrder& order_;
    Progress& progress_;
    Evidence evidence_;
    std::optional<Judge> judge_;
    std::vector<Entrant> entrants_;
    FittedHerd made_;
    bool stopped_ = false;
    bool hasAHerd_ = false;
};

Judgement judgementFor(const FittedHerd& herd, const Tracks& tracks) {
    Judgement judged{.sawDog = std::ranges::count(tracks.animals, Role::dog, &Animal::role) > 0,
                     .herd = fingerprintOfHerd(herd.fitted.scenario)};
    if (!herd.realism) return judged;
    judged.finding = herd.realism->finding();
    if (const double auc = herd.realism->auc.value; !std::isnan(auc)) judged.auc = std::round(100 * auc) / 100;
    return judged;
}

} // namespace

Catalog fitParameters(const std::string& method) {
    Catalog all = Evidence::parameters();
    std::ranges::copy(parametersOf<FitSettings>(), std::back_inserter(all));
    all.push_back(*findParameter(parametersOf<CalibrateSettings>(), "calibrate.replicates"));
    for (const FitMethod& one : fitMethods())
        if (method.empty() || method == one.name) std::ranges::copy(one.parameters, std::back_inserter(all));
    return all;
}

std::string holdOutKeyOf(const std::string& method, const Settings& settings) {
    const auto own = settings.find(method + ".hold_out");
    return own != settings.end() && !std::get<std::string>(own->second).empty() ? own->first : "fit.hold_out";
}

FittedHerd fitHerd(const Recording& recording, const FitOrder& order, Progress& progress) {
    const FitMethod* named = order.method.empty() ? nullptr : &entryNamed(fitMethods(), order.method, "method");
    Contest contest(recording, order, progress);
    FittedHerd herd = naming(recording.name, [&] {
        return named != nullptr && !readSettings<LearnSettings>(order.settings).judge
                   ? std::move(contest).withoutJudging(*named)
                   : std::move(contest).decide();
    });
    herd.fitted.scenario.write(judgementFor(herd, recording.tracks));
    return herd;
}

} // namespace drover
