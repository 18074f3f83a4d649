#include "tests/support/files.h"

#include "core/base/safe_file.h"
#include "core/base/text_file.h"

namespace drover::test {

std::filesystem::path realData(const std::string& name) {
    return (std::filesystem::path(DROVER_TEST_DATA) / name).lexically_normal();
}

std::filesystem::path keptFile(const std::string& name) {
    return std::filesystem::path(DROVER_TEST_FILES) / name;
}

std::string contentsOf(const std::filesystem::path& file) {
    return readBytes(file, UINTMAX_MAX);
}

std::filesystem::path Scratch::write(const std::string& name, std::string_view bytes) const {
    writeFile(*this / name, bytes);
    return *this / name;
}

} // namespace drover::test
