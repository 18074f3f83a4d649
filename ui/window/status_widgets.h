#pragma once

#include "core/base/time_left.h"
#include "ui/controls/linked_text.h"
#include "ui/document/document.h"

#include <QFrame>
#include <QTimer>

class QProgressBar;

namespace drover {

/// An error above the panes. It does not block the window, and stays until it is dismissed or replaced.
class MessageBar : public QFrame {
    Q_OBJECT

public:
    explicit MessageBar(Document& document);

    void showMessage(const QString& message);

private:
    Document& document_;
    LinkedText* text_;
};

/// The stage and the progress of the background work, and a button that cancels it. Hidden when there is none.
class JobStatus : public QWidget {
    Q_OBJECT

public:
    explicit JobStatus(Jobs& jobs, QWidget* parent = nullptr);

private:
    void poll();

    Jobs& jobs_;
    QLabel* activity_;
    QProgressBar* bar_;
    QTimer timer_;
    TimeLeft timeLeft_;
};

} // namespace drover
