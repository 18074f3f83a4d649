#pragma once

#include "core/base/parameter.h"
#include "core/base/table.h"

#include <QString>
#include <functional>

namespace drover {

// Drover's sentences and tables as HTML, for the window and the report. A user's text stays text.

/// Each key or flag of a setting becomes `named(key, label)`, which gets and gives HTML. Nobody who reads it has a
/// command line, so advice to give --set becomes advice to set.
QString htmlOf(const std::string& sentences, const Catalog& catalog,
               const std::function<QString(const QString& key, const QString& label)>& named);

/// With numbers to the right. Empty if it has no rows.
QString htmlOf(const Table& table, std::size_t mostRows = SIZE_MAX);

} // namespace drover
