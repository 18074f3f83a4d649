#include "ui/controls/tick_list.h"

#include "ui/controls/widgets.h"

namespace drover {

TickList::TickList(const QString& objectName, const QString& help) {
    describe(*this, objectName, help);
    setMinimumWidth(70);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(this, &QListWidget::itemChanged, this, &TickList::edited);
}

void TickList::showNames(const std::vector<std::string>& all, const std::vector<std::string>& ticked,
                         const std::function<std::string(const std::string&)>& labelOf) {
    const QSignalBlocker quiet(this);
    if (std::exchange(names_, all) != all) {
        clear();
        for (const std::string& name : all) addItem(QString::fromStdString(labelOf(name)));
        setFixedHeight(std::clamp(count(), 1, 9) * std::max(sizeHintForRow(0), fontMetrics().height()) +
                       2 * frameWidth() + 2);
    }
    for (int row = 0; row < count(); ++row)
        item(row)->setCheckState(std::ranges::count(ticked, all[row]) > 0 ? Qt::Checked : Qt::Unchecked);
}

std::vector<std::string> TickList::ticked() const {
    std::vector<std::string> names;
    for (int row = 0; row < count(); ++row)
        if (item(row)->checkState() == Qt::Checked) names.push_back(names_[row]);
    return names;
}

} // namespace drover
