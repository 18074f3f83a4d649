#pragma once

#include "core/sim/scenario.h"

#include <QObject>
#include <memory>
#include <optional>
#include <string>

namespace drover {

class Document;
struct FittedHerd;

/// Asks for a herd that is fitted to the recording, and puts it beside the recording as soon as there is one.
class HerdFitter : public QObject {
    Q_OBJECT

public:
    explicit HerdFitter(Document& document);

    /// By one method, or by the best if that is empty. A finished fit that is up to date is only shown again.
    /// With a `law`, the herd is put under that.
    void fit(const std::string& method, const std::optional<DensityLaw>& law = {});
    /// Runs a herd under a law of the recording. It is the study's own if that can show the law, and else is fitted.
    void simulateUnder(const DensityLaw& law);
    bool isWorking() const;
    /// Whether `fit` would only show a herd that it has already.
    bool hasFinished(const std::string& method) const;

private:
    void follow();
    void show(Scenario scenario, bool isFinal);

    Document& document_;
    std::optional<std::string> method_; ///< of the fit that is followed
    std::optional<DensityLaw> law_;     ///< that the herd is to be under
    Scenario left_;                     ///< as the study had it last; one that the user has edited since is left alone
    std::shared_ptr<const FittedHerd> shown_;
};

} // namespace drover
