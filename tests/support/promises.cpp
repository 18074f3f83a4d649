#include "tests/support/promises.h"

#include "core/base/safe_file.h"
#include "core/base/toml_file.h"
#include "core/sim/scenario_file.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QRegularExpression>

namespace drover::test {

namespace {

QString valueText(const QJsonValue& value) {
    if (!value.isArray())
        return value.isDouble() ? QString::number(value.toDouble(), 'g', 8) : value.toVariant().toString();
    QStringList items;
    for (const auto& item : value.toArray()) items.append(valueText(item));
    return '[' + items.join(',') + ']';
}

void addSettings(const QString& owner, const QJsonArray& settings, Promises& promises) {
    for (const auto& item : settings) {
        const QJsonObject setting = item.toObject();
        const QString key = owner + ' ' + setting["key"].toString();
        promises["setting " + key + ' ' + setting["kind"].toString()] = valueText(setting["default"]);
        for (const auto& choice : setting["choices"].toArray()) promises["choice " + key + ' ' + choice.toString()];
    }
}

/// Without numbers, the items of a list count as one.
void addKeys(const QString& path, const QJsonValue& value, bool withNumbers, Promises& promises) {
    if (value.isObject()) {
        const QJsonObject object = value.toObject();
        promises[path]; // which was perhaps null
        for (const QString& key : object.keys()) addKeys(path + '/' + key, object[key], withNumbers, promises);
    } else if (value.isArray() && value[0].isObject()) {
        const QJsonArray items = value.toArray();
        for (int i = 0; i < items.size(); ++i)
            addKeys(path + '/' + (withNumbers ? QString::number(i) : "#"), items[i], withNumbers, promises);
    } else if (value.isNull()) {
        promises[path];
    } else {
        promises[path] = withNumbers && (value.isDouble() || value.isBool()) ? valueText(value) : "";
    }
}

void addFile(const QString& name, const std::filesystem::path& file, bool withNumbers, Promises& promises) {
    promises["file " + name];
    if (file.extension() == ".json") addKeys("key " + name + ' ', jsonIn(file), withNumbers, promises);
    if (file.extension() == ".csv")
        promises["columns " + name] = QString::fromStdString(contentsOf(file)).section('\n', 0, 0);
    if (file.extension() != ".toml") return;
    for (const Assignment& one : readToml(file, Lists::numbered))
        promises["key " + name + ' ' + QString::fromStdString(one.key)] =
            withNumbers &&
                    (std::holds_alternative<double>(one.value) || std::holds_alternative<std::int64_t>(one.value))
                ? QString::fromStdString(toToml(one.value))
                : "";
    // A scenario leaves this out where it follows from the herd, and must then give the value that it once spelt out.
    if (const QString key = "key " + name + " herd.start_radius";
        promises.contains("key " + name + " herd.model") && !promises.contains(key))
        promises[key] =
            withNumbers ? QString::fromStdString(toToml(loadScenario(file.string()).complete().at("herd.start_radius")))
                        : "";
}

bool keeps(const QString& promise, const QString& released, const QString& now) {
    if (released.isEmpty() || now == released) return true;
    if (promise.startsWith("columns ")) return now.startsWith(released + ','); // a script may count them
    bool areNumbers = false;
    const double before = released.toDouble(&areNumbers);
    return areNumbers && !now.isEmpty() && std::abs(now.toDouble() - before) <= 1e-4 * std::abs(before) + 1e-7;
}

} // namespace

Promises interfaceOfProgram() {
    Promises promises;
    static const QRegularExpression flagsOfCommand(R"(^    (\S+)\) words='(.*) ' ;;$)",
                                                   QRegularExpression::MultilineOption);
    for (const auto& match : flagsOfCommand.globalMatch(runDrover({"reference", "bash"}).out))
        for (const QString& flag : match.captured(2).split(' ')) promises["flag " + match.captured(1) + ' ' + flag];
    const QJsonObject listed = runDrover({"list", "--json"}).json().toObject();
    addKeys("key list ", listed, false, promises);
    addSettings("all", listed["settings"].toArray(), promises);
    for (const QString topic : {"scenarios", "sweeps", "herds", "strategies", "formats"}) {
        for (const auto& item : listed[topic].toArray()) {
            const QString name = item.toObject()["name"].toString();
            promises["name " + topic + ' ' + name];
            addSettings(name, item.toObject()["settings"].toArray(), promises);
        }
    }
    return promises;
}

Promises promisesOfCall(const QString& name, std::vector<std::string> arguments, const std::filesystem::path& folder,
                        bool withNumbers) {
    create_directories(folder);
    if (arguments[0] != "inspect" && std::ranges::count(arguments, "--out") == 0)
        arguments.insert(arguments.end(), {"--out", folder.string()});
    arguments.emplace_back("--json");
    const Finished call = runDrover(arguments);
    Promises promises{{"status " + name, QString::number(call.status)}};
    if (call.status != 0) return promises;
    if (!exists(folder / "summary.json"))
        addKeys("key " + name + ' ', call.json(), withNumbers, promises);
    else if (call.json() == jsonIn(folder / "summary.json"))
        promises["prints " + name + " summary.json"];
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder))
        if (entry.is_regular_file() && entry.path().extension() != ".log" &&
            !entry.path().filename().string().starts_with('.'))
            addFile(name + ' ' + QString::fromStdString(entry.path().lexically_relative(folder).generic_string()),
                    entry.path(), withNumbers, promises);
    return promises;
}

Promises readPromises(const std::filesystem::path& file) {
    Promises promises;
    for (const QString& line : QString::fromStdString(contentsOf(file)).split('\n', Qt::SkipEmptyParts))
        promises[line.section('\t', 0, 0)] = line.section('\t', 1);
    return promises;
}

void writePromises(const Promises& promises, const std::filesystem::path& file) {
    QString text;
    for (const auto& [promise, value] : promises) text += promise + (value.isEmpty() ? "" : '\t' + value) + '\n';
    writeFile(file, text.toStdString());
}

QString brokenPromises(const Promises& released, const Promises& now) {
    static const QRegularExpression listItem(R"(^key .*?/(\d+|#)(?=/|$))");
    QString broken;
    for (const auto& [promise, value] : released) {
        const auto found = now.find(promise);
        if (const auto item = listItem.match(promise); item.hasMatch() && !now.contains(item.captured())) {
            // The length of a list is a value and not a name, and which warnings there are is no promise.
            if (item.captured() == promise && !promise.contains("/warning_details/"))
                broken += promise + " was there, and is not\n";
        } else if (promise.endsWith("/warning_details") && now.contains(promise + "/0"))
            continue;
        else if (found == now.end())
            broken += "gone: " + promise + '\n';
        else if (!keeps(promise, value, found->second))
            broken += promise + " was " + value + ", and is " + found->second + '\n';
    }
    return broken;
}

QString unannounced(const QString& broken, const QString& changelog) {
    static const QRegularExpression firstColumn(R"(^\|([^|]*)\|)", QRegularExpression::MultilineOption);
    static const QRegularExpression quoted("`([^`]+)`");
    static const QRegularExpression between("[ /]");
    QStringList announced;
    for (const auto& row : firstColumn.globalMatch(changelog))
        for (const auto& name : quoted.globalMatch(row.captured(1))) announced.append(name.captured(1));
    QStringList lines = broken.split('\n', Qt::SkipEmptyParts);
    lines.removeIf([&](const QString& line) {
        return std::ranges::any_of(announced, [&](const QString& name) {
            if (!line.startsWith("gone: ")) return line.section(" was ", 0, 0).split(between).sliced(2).contains(name);
            const bool isSetting = line.startsWith("gone: setting ") || line.startsWith("gone: choice ");
            return line.endsWith(' ' + name) || line.endsWith('/' + name) ||
                   (isSetting && line.section(' ', 3, 3) == name);
        });
    });
    return lines.join('\n');
}

} // namespace drover::test
