#pragma once

#include <QWidget>

namespace drover {

/// What a first start offers.
class WelcomePage : public QWidget {
    Q_OBJECT

public:
    WelcomePage();

Q_SIGNALS:
    void recordingWanted();
    void sampleWanted();
    void herdingWanted();
};

} // namespace drover
