#include "analysis/import/containers/mat_file.h"

#include "analysis/import/containers/hdf5_file.h"
#include "core/base/text.h"

#include <fmt/format.h>
#include <matio.h>

#include <algorithm>
#include <array>
#include <cstring>

namespace drover {

namespace {

constexpr const char* damagedMat = "the MAT data is damaged or cut short.";

/// matio reports most faults only to its log, and goes on with zeros.
bool& matioFailed() {
    static bool failed = false;
    return failed;
}

/// In version 5 a file is a 128-byte header and then elements, each led by its type and its length.
void checkElementsFit(std::string_view bytes) {
    if (bytes.size() < 128) throw Error(damagedMat);
    if (!bytes.starts_with("MATLAB 5")) return;
    const bool littleEndian = bytes[126] == 'I';
    for (std::size_t at = 128; at < bytes.size();) {
        if (bytes.size() - at < 8) throw Error(damagedMat);
        std::size_t size = 0;
        for (std::size_t i = 0; i < 4; ++i)
            size = size << 8U | static_cast<unsigned char>(bytes[at + (littleEndian ? 7 - i : 4 + i)]);
        at += 8 + size;
        if (at > bytes.size()) throw Error(damagedMat);
    }
}

template <class Stored>
std::vector<double> widened(const matvar_t& variable, std::size_t count) {
    if (variable.data == nullptr || variable.nbytes / sizeof(Stored) < count) throw Error(damagedMat);
    const auto* first = static_cast<const Stored*>(variable.data);
    std::vector<double> values(count);
    std::transform(first, first + count, values.begin(), [](Stored value) { return static_cast<double>(value); });
    return values;
}

class MatFile : public ArrayFile {
public:
    MatFile(const std::filesystem::path& file, std::string_view bytes) : bytes_(bytes.size()) {
        checkElementsFit(bytes);
        matioFailed() = false;
        Mat_LogInitFunc("drover", [](int level, auto* /*message*/) {
            matioFailed() = matioFailed() || level <= MATIO_LOG_LEVEL_CRITICAL;
        });
        file_.reset(Mat_Open(file.c_str(), MAT_ACC_RDONLY));
        if (!file_) throw Error(damagedMat);
        while (const Variable variable{Mat_VarReadNextInfo(file_.get()), Mat_VarFree})
            if (variable->name != nullptr) declareAll(*variable, variable->name, {variable->name});
        if (matioFailed()) throw Error(damagedMat);
    }

    NumberArray numbers(const std::string& name) const override {
        if (!has(name)) throw Error(fmt::format("it has no array {}.", inQuotes(name)));
        const std::size_t count = checkedSize(shapes().at(name), name, bytes_);
        if (count == 0) return {shapes().at(name), {}};
        const Variable whole(Mat_VarRead(file_.get(), places_.at(name).variable.c_str()), Mat_VarFree);
        matvar_t* variable = whole.get();
        for (const std::size_t index : places_.at(name).indices)
            variable = variable != nullptr ? partOf(*variable, index) : nullptr;
        if (variable == nullptr || matioFailed() || variable->class_type < MAT_C_DOUBLE ||
            variable->class_type > MAT_C_UINT64)
            throw Error(damagedMat);
        // In the order of matio's classes.
        constexpr std::array readers{widened<double>,       widened<float>,         widened<std::int8_t>,
                                     widened<std::uint8_t>, widened<std::int16_t>,  widened<std::uint16_t>,
                                     widened<std::int32_t>, widened<std::uint32_t>, widened<std::int64_t>,
                                     widened<std::uint64_t>};
        return NumberArray::fromColumnMajor(shapes().at(name),
                                            readers[variable->class_type - MAT_C_DOUBLE](*variable, count));
    }

private:
    using Variable = std::unique_ptr<matvar_t, void (*)(matvar_t*)>;

    /// A variable, and the cells or fields that lead from it to an array.
    struct Place {
        std::string variable;
        std::vector<std::size_t> indices;
    };

    /// Null past the last.
    static matvar_t* partOf(matvar_t& variable, std::size_t index) {
        if (variable.data == nullptr) return nullptr;
        if (variable.class_type == MAT_C_CELL) return Mat_VarGetCell(&variable, static_cast<int>(index));
        return variable.class_type == MAT_C_STRUCT && index < Mat_VarGetNumberOfFields(&variable)
                   ? Mat_VarGetStructFieldByIndex(&variable, index, 0)
                   : nullptr;
    }

    /// Under names as MATLAB writes them, such as data{2} and trial.xy.
    void declareAll(matvar_t& variable, const std::string& name, const Place& place) {
        constexpr std::size_t mostParts = 200;
        if (variable.dims == nullptr || place.indices.size() > 3 || places_.size() > 10 * mostParts) return;
        if (variable.class_type >= MAT_C_DOUBLE && variable.class_type <= MAT_C_UINT64 && variable.isComplex == 0) {
            declare(name, ArrayShape(variable.dims, variable.dims + variable.rank));
            places_.emplace(name, place);
        }
        if (std::count(variable.dims, variable.dims + variable.rank, 0) > 0) return;
        for (std::size_t index = 0; index < mostParts && partOf(variable, index) != nullptr; ++index) {
            Place inner = place;
            inner.indices.push_back(index);
            const char* field =
                variable.class_type == MAT_C_STRUCT ? Mat_VarGetStructFieldnames(&variable)[index] : nullptr;
            declareAll(*partOf(variable, index),
                       field != nullptr ? name + '.' + field : fmt::format("{}{{{}}}", name, index + 1), inner);
        }
    }

    std::map<std::string, Place> places_;
    std::unique_lock<std::recursive_mutex> lock_ = lockHdf5();
    std::uint64_t bytes_;
    std::unique_ptr<mat_t, int (*)(mat_t*)> file_{nullptr, Mat_Close};
};

} // namespace

std::unique_ptr<ArrayFile> openMat(const std::filesystem::path& file, std::string_view bytes) {
    return std::make_unique<MatFile>(file, bytes);
}

} // namespace drover
