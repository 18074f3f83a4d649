#pragma once

#include <QWidget>
#include <cstdint>

class QActionGroup;

namespace drover {

enum class Tool : std::uint8_t {
    look,
    move,
    erase,
    roundArena,
    arena,
    rock,
    polygon,
    fence,
    gate,
    pen,
    goal,
    path,
    sheep,
    dog
};

/// The tools for drawing on the simulated field.
class DrawBar : public QWidget {
    Q_OBJECT

public:
    explicit DrawBar(QWidget* parent = nullptr);

    Tool tool() const;
    void setTool(Tool tool);
    /// How to use the chosen tool; empty for Tool::look.
    QString hint() const;
    QList<QAction*> tools() const;

Q_SIGNALS:
    void toolChanged();

protected:
    void changeEvent(QEvent* event) override;

private:
    void drawIcons();

    QActionGroup* group_;
};

} // namespace drover
