#pragma once

#include <QListWidget>
#include <functional>
#include <string>
#include <vector>

namespace drover {

/// Names to tick, which a setting holds with commas between.
class TickList : public QListWidget {
    Q_OBJECT

public:
    TickList(const QString& objectName, const QString& help);

    void showNames(const std::vector<std::string>& all, const std::vector<std::string>& ticked,
                   const std::function<std::string(const std::string&)>& labelOf = std::identity());
    std::vector<std::string> ticked() const;
    QSize sizeHint() const override { return minimumSize(); }

Q_SIGNALS:
    void edited();

private:
    std::vector<std::string> names_;
};

} // namespace drover
