#pragma once

#include <QLabel>

namespace drover {

/// What a first start offers.
class WelcomePage : public QWidget {
    Q_OBJECT

public:
    WelcomePage();

    /// While a recording is being opened, it says so.
    void showOpening(bool opening);

Q_SIGNALS:
    void recordingWanted();
    void sampleWanted();
    void herdingWanted();

private:
    QLabel* title_;
};

} // namespace drover
