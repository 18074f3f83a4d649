#include "analysis/sweep/slurm.h"
#include "app/terminal.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/text_file.h"

#include <fmt/format.h>

#include <QCoreApplication>
#include <QProcess>
#include <QRegularExpression>
#include <QThread>
#include <iostream>

namespace drover {

namespace {

namespace fs = std::filesystem;

/// What one of Slurm's commands prints; none if it is absent or fails.
std::optional<QString> answerOf(const QString& program, const QStringList& words) {
    QProcess process;
    process.start(program, words);
    if (!process.waitForFinished(120'000) || process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0)
        return std::nullopt;
    return QString::fromUtf8(process.readAllStandardOutput());
}

/// The shards that wait or run. Drover's jobs are known by their working folder, which the user cannot rename.
std::set<std::size_t> queuedShards(const fs::path& folder) {
    std::set<std::size_t> shards;
    constexpr int tries = 4;
    const auto ask = [] { return answerOf("squeue", {"--noheader", "--all", "--array", "--format=%K %Z"}); };
    std::optional<QString> queue = ask();
    for (int tried = 1; !queue && tried < tries && exists(folder / "job.sh"); ++tried) {
        QThread::sleep(tried);
        queue = ask();
    }
    // Without a script, nothing was ever submitted from here.
    if (!queue && exists(folder / "job.sh"))
        throw Error("squeue failed, so Drover cannot tell which tasks still run, and submits none. Give the same "
                    "command again when Slurm answers.");
    for (const QString& line : queue.value_or("").split('\n')) {
        std::error_code absent;
        if (equivalent(fs::path(line.section(' ', 1).toStdString()), folder, absent))
            shards.insert(line.section(' ', 0, 0).toUInt());
    }
    return shards;
}

/// Tasks count from 1, and must stay under the cluster's MaxArraySize.
std::size_t shardsAllowed(std::size_t wanted) {
    const std::size_t limit = QRegularExpression(R"(MaxArraySize\s*=\s*(\d+))")
                                  .match(answerOf("scontrol", {"show", "config"}).value_or(""))
                                  .captured(1)
                                  .toUInt();
    if (limit < 2 || wanted < limit) return wanted;
    std::cerr << fmt::format("This cluster's MaxArraySize is {}, so the work goes into {} and not {}.\n", limit,
                             counted(limit - 1, "shard"), wanted);
    return limit - 1;
}

/// No shell sees the options.
void runSbatch(const fs::path& folder, const std::string& array, const std::vector<std::string>& given) {
    std::vector<std::string> options;
    if (const QString inherited = qEnvironmentVariable("SBATCH_ARRAY_INX"); !inherited.isEmpty())
        options.push_back("--array=" + inherited.toStdString());
    for (const std::string& option : given)
        for (const QString& word : QProcess::splitCommand(QString::fromStdString(option)))
            options.push_back(word.toStdString());
    std::erase_if(options, [](const std::string& one) {
        return one == "--quiet" || one == "-Q";
    }); // it would hide the job's number
    const std::string throttle = takeThrottle(options);
    QStringList words{"--job-name=drover", "--output=%A_%a.log"};
    for (const std::string& option : options) words.append(QString::fromStdString(option));
    words.append({"--wait", QString::fromStdString("--array=" + array + throttle), "job.sh"});

    QProcess sbatch;
    sbatch.setWorkingDirectory(QString::fromStdString(folder.string()));
    sbatch.setProcessChannelMode(QProcess::ForwardedErrorChannel);
    sbatch.start("sbatch", words);
    if (!sbatch.waitForStarted(-1)) throw Error("--slurm needs sbatch, which is not on the PATH.");
    QByteArray said; // the job's number, once it is taken
    while (sbatch.waitForReadyRead(-1)) {
        const QByteArray more = sbatch.readAll();
        std::cerr << more.toStdString();
        said += more;
    }
    sbatch.waitForFinished(-1);
    // With --wait, sbatch also fails when a task does, and then the runs that were made still count.
    const bool taken = QRegularExpression(R"((^|job )\d+)", QRegularExpression::MultilineOption)
                           .match(QString::fromUtf8(said))
                           .hasMatch();
    if (!taken && (sbatch.exitStatus() != QProcess::NormalExit || sbatch.exitCode() != 0))
        throw Error(fmt::format("Slurm did not take the job: sbatch ended with status {}, for the reason above. Change "
                                "--sbatch, and give the same command again.",
                                sbatch.exitCode()));
}

} // namespace

void Terminal::submitAndWait(const Call& call, const ArrayJob& job, const fs::path& out) {
    auto shards = static_cast<std::size_t>(
        std::get<std::int64_t>(checked({.key = "--shards", .range = {1, 1e6}, .kind = Kind::integer},
                                       call.option("--shards").value_or(std::to_string(job.usualShards)))));
    if (job.missing().empty()) return;
    std::string name = "drover";
    std::array<char*, 2> arguments{name.data(), nullptr};
    int count = 1;
    const QCoreApplication application(count, arguments.data());
    const fs::path folder = absolute(out) / "slurm";

    // While shards are queued, the runs must stay shared out as they were for them.
    const std::set<std::size_t> queued = queuedShards(folder);
    if (queued.empty()) {
        shards = shardsAllowed(std::min(job.items, shards));
        // The archive's program cannot start without its launcher.
        const QString program = qEnvironmentVariable("DROVER_LAUNCHER", QCoreApplication::applicationFilePath());
        writeFile(folder / "job.sh", slurmScript(program.toStdString(), job, shards));
    } else {
        const QString script = QString::fromStdString(readText(folder / "job.sh", 1U << 20U));
        shards = std::max(1U, QRegularExpression(R"(TASK_ID/(\d+))").match(script).captured(1).toUInt());
        std::cerr << fmt::format("Slurm still has {} of this work, so Drover waits for {}.\n",
                                 counted(queued.size(), "shard"), queued.size() == 1 ? "it" : "them");
    }
    // The runs are read after the queue, so that a shard that has just ended is in one of them.
    if (const std::string array = missingShards(job.missing(), shards, queued); !array.empty()) {
        std::cerr << "Submitting the shards " << array << " of " << shards << ", and waiting for them.\n";
        runSbatch(folder, array, call.every("--sbatch"));
    }
    for (unsigned long seconds = 1; !queued.empty() && !queuedShards(folder).empty();
         seconds = std::min(30UL, seconds + 1))
        QThread::sleep(seconds);
}

} // namespace drover
