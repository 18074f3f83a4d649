#pragma once

#include "ui/document/findings.h"

#include <QWidget>

namespace drover {

/// A page whose results are worked out, and drawn, only while it is on view.
class FindingsPane : public QWidget {
public:
    explicit FindingsPane(Findings& findings) : findings_(findings) {
        connect(&findings, &Findings::changed, this, [this] {
            if (isVisible()) refresh(false);
        });
    }

protected:
    /// `shown` is true if the page has just come on view.
    virtual void refresh(bool shown) = 0;
    void showEvent(QShowEvent* /*event*/) override { refresh(true); }

    Findings& findings() const { return findings_; }
    Document& document() const { return findings_.document(); }

private:
    Findings& findings_;
};

} // namespace drover
