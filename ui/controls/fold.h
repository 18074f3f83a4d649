#pragma once

#include <QWidget>

class QToolButton;

namespace drover {

/// A title that shows or hides what stands under it.
class Fold : public QWidget {
    Q_OBJECT

public:
    Fold(const QString& title, std::initializer_list<QWidget*> content, bool open);
    /// The same with a bold title, for a group of controls.
    static Fold* section(const QString& title, std::initializer_list<QWidget*> content, bool open = true);

    bool isOpen() const { return !body_->isHidden(); }
    void setOpen(bool open);

private:
    QToolButton* title_;
    QWidget* body_;
};

} // namespace drover
