#pragma once

#include "ui/document/document.h"

#include <QWidget>

class QCheckBox;
class QLabel;
class QPushButton;

namespace drover {

struct Correction;

/// Teaches the detector from the frames whose animals the user has corrected.
class TeachingPanel : public QWidget {
    Q_OBJECT

public:
    explicit TeachingPanel(Document& document);

    bool isMarking() const;
    void stopMarking();

Q_SIGNALS:
    void markingChanged();
    void saveWanted(const std::string& fileText);

private:
    void showState();
    void teach();
    void take(const Correction& correction, const std::string& label);
    void goToNextMarked();

    Document& document_;
    QPushButton* mark_;
    QWidget* tools_;
    QPushButton* accept_;
    QPushButton* forgetFrame_;
    QPushButton* next_;
    QPushButton* teach_;
    QCheckBox* everyFlight_;
    QLabel* state_;
    QWidget* ofTaught_;
    QString proposal_; ///< about the frame that it is least sure of
};

} // namespace drover
