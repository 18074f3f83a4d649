#include "tests/support/files.h"
#include "tests/support/fits.h"
#include "tests/support/herds.h"
#include "tests/support/suite.h"

#include <QTest>

namespace drover::test {

class RealFitTest : public QObject {
    Q_OBJECT

    Recording sheep_ = read(sheepFile());

private Q_SLOTS:
    void theCalibratedSheepFitAndKeepTheirDog() {
        double heldOut = 0;
        double dogError = 0;
        for (const char* fold : {"2,5", "4,9", "3,6", "1,8"}) {
            const FittedHerd made = fitOf(sheep_, "calibrate", {{"calibrate.hold_out", fold}});
            const MotionMeasure& dog = made.realism->motion[featureNamed("dog_distance")];
            qInfo("%s: %s The AUC is %.2f. The dog is at %.1f m, and at %.1f m in life. %s", fold,
                  made.distanceSentence().c_str(), made.realism->auc.value, dog.means[1], dog.means[0],
                  made.lawSentence().c_str());
            VERIFY_AT_MOST(made.ranking[0].fitted.of("five_measure").value, made.split.yardstick);
            heldOut += made.ranking[0].heldOut.of("five_measure").value / 4;
            dogError = std::max(dogError, std::abs(dog.means[1] - dog.means[0]));
        }
        qInfo("The mean distance from the held-out trials is %.3f.", heldOut);
        VERIFY_AT_MOST(heldOut, 0.5); // 0.42 is measured, and one fold moves by 0.1 with a small change to the fit
        VERIFY_AT_MOST(dogError, 2);
    }
};

const bool realFitTest = enrol<RealFitTest>(Needs::realData);

} // namespace drover::test

#include "real_fit_test.moc"
