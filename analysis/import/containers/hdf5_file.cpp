#include "analysis/import/containers/hdf5_file.h"

#include "core/base/platform.h"
#include "core/base/text.h"

#include <fmt/format.h>
#include <hdf5.h>
#include <hdf5_hl.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <functional>

namespace drover {

namespace {

constexpr const char* damagedHdf5 = "the HDF5 data is damaged or cut short.";

/// Owns any HDF5 identifier.
class Handle {
public:
    explicit Handle(hid_t id) : id_(id) {
        if (id < 0) throw Error(damagedHdf5);
    }
    ~Handle() { H5Idec_ref(id_); }
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;

    operator hid_t() const { return id_; }

private:
    hid_t id_;
};

void require(herr_t status) {
    if (status < 0) throw Error(damagedHdf5);
}

ArrayShape extentOf(hid_t space) {
    std::array<hsize_t, H5S_MAX_RANK> extents{};
    const int rank = H5Sget_simple_extent_dims(space, extents.data(), nullptr);
    require(rank);
    return H5Sget_simple_extent_type(space) == H5S_NULL ? ArrayShape{0}
                                                        : ArrayShape(extents.begin(), extents.begin() + rank);
}

/// `read(type, buffer)` fills the buffer from a dataset or an attribute.
std::vector<std::string> stringsOf(hid_t type, std::size_t count, const std::function<herr_t(hid_t, void*)>& read) {
    std::vector<std::string> strings;
    if (count == 0) return strings;
    if (H5Tget_class(type) != H5T_STRING) {
        std::vector<double> numbers(count);
        if (read(H5T_NATIVE_DOUBLE, numbers.data()) < 0) return strings;
        for (const double number : numbers) strings.push_back(fmt::format("{}", number));
    } else if (H5Tis_variable_str(type) > 0) {
        std::vector<char*> pointers(count);
        require(read(type, static_cast<void*>(pointers.data())));
        for (char* text : pointers) {
            strings.emplace_back(text != nullptr ? text : "");
            H5free_memory(text);
        }
    } else {
        const std::size_t width = H5Tget_size(type);
        std::string all(checkedSize({count, width}, "of names", 0), '\0');
        require(read(type, all.data()));
        for (std::size_t i = 0; i < count; ++i) strings.emplace_back(all.substr(i * width, width).c_str());
    }
    return strings;
}

/// Without HDF5's lock, which would shut Drover out of a file that a notebook or a viewer has open.
hid_t openedForReading(const std::filesystem::path& file) {
    const Handle access(H5Pcreate(H5P_FILE_ACCESS));
    require(H5Pset_file_locking(access, false, true));
    const hid_t id = H5Fopen(file.c_str(), H5F_ACC_RDONLY, access);
    if (id < 0) refuseIfHeldOpen(file);
    return id;
}

class Hdf5File : public ArrayFile {
public:
    explicit Hdf5File(const std::filesystem::path& file) : bytes_(file_size(file)), file_(openedForReading(file)) {
        std::vector<std::string> names;
        const auto collect = [](hid_t /*group*/, const char* name, const H5L_info_t* link, void* found) -> herr_t {
            if (link->type == H5L_TYPE_HARD) static_cast<std::vector<std::string>*>(found)->emplace_back(name);
            return 0;
        };
        require(H5Lvisit(file_, H5_INDEX_NAME, H5_ITER_INC, collect, &names));
        for (const std::string& name : names) {
            const Handle object(H5Oopen(file_, name.c_str(), H5P_DEFAULT));
            if (H5Iget_type(object) == H5I_DATASET) declare(name, extentOf(Handle(H5Dget_space(object))));
        }
    }

    NumberArray numbers(const std::string& name) const override { return read(name, H5T_NATIVE_DOUBLE, {}); }

    std::vector<std::string> members(const std::string& name) const override {
        const Handle stored(H5Dget_type(Handle(open(name))));
        std::vector<std::string> names;
        for (int m = 0; H5Tget_class(stored) == H5T_COMPOUND && m < H5Tget_nmembers(stored); ++m) {
            const H5T_class_t kind = H5Tget_member_class(stored, static_cast<unsigned>(m));
            const std::unique_ptr<char, herr_t (*)(void*)> member(H5Tget_member_name(stored, static_cast<unsigned>(m)),
                                                                  H5free_memory);
            if (member && (kind == H5T_INTEGER || kind == H5T_FLOAT)) names.emplace_back(member.get());
        }
        return names;
    }

    NumberArray field(const std::string& name, const std::string& member) const override {
        const Handle stored(H5Dget_type(Handle(open(name))));
        const int index = H5Tget_class(stored) == H5T_COMPOUND ? H5Tget_member_index(stored, member.c_str()) : -1;
        if (index < 0) return {};
        const Handle storedMember(H5Tget_member_type(stored, static_cast<unsigned>(index)));
        hsize_t width = 1;
        const bool isArray = H5Tget_class(storedMember) == H5T_ARRAY && H5Tget_array_ndims(storedMember) == 1;
        if (isArray) require(H5Tget_array_dims2(storedMember, &width));
        const Handle wanted(H5Tcreate(H5T_COMPOUND, checkedSize({width}, name, bytes_) * sizeof(double)));
        require(
            H5Tinsert(wanted, member.c_str(), 0,
                      Handle(isArray ? H5Tarray_create2(H5T_NATIVE_DOUBLE, 1, &width) : H5Tcopy(H5T_NATIVE_DOUBLE))));
        return read(name, wanted, width);
    }

    std::vector<std::string> texts(const std::string& name) const override {
        if (!has(name)) return {};
        const Handle set(open(name));
        return stringsOf(
            Handle(H5Dget_type(set)), checkedSize(shapes().at(name), name, 0),
            [&](hid_t type, void* buffer) { return H5Dread(set, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, buffer); });
    }

    std::string attribute(const std::string& owner, const std::string& name) const override {
        if (H5Aexists_by_name(file_, owner.c_str(), name.c_str(), H5P_DEFAULT) <= 0)
            return name == "dims" ? scaleNames(owner) : "";
        const Handle held(H5Aopen_by_name(file_, owner.c_str(), name.c_str(), H5P_DEFAULT, H5P_DEFAULT));
        return joined(stringsOf(Handle(H5Aget_type(held)), checkedSize(extentOf(Handle(H5Aget_space(held))), name, 0),
                                [&](hid_t type, void* buffer) { return H5Aread(held, type, buffer); }),
                      ",");
    }

private:
    /// netCDF names an array's axes by attaching a dimension scale to each.
    std::string scaleNames(const std::string& name) const {
        if (!has(name) || H5Aexists_by_name(file_, name.c_str(), "DIMENSION_LIST", H5P_DEFAULT) <= 0) return {};
        const auto addName = [](hid_t /*set*/, unsigned /*axis*/, hid_t scale, void* names) -> herr_t {
            std::array<char, 256> path{};
            H5Iget_name(scale, path.data(), path.size());
            static_cast<std::string*>(names)->append(path.data());
            return 1;
        };
        const Handle set(open(name));
        std::string names;
        for (unsigned axis = 0; axis < shapes().at(name).size(); ++axis)
            require(H5DSiterate_scales(set, axis, nullptr, addName, &names));
        return names;
    }

    hid_t open(const std::string& name) const {
        if (!has(name)) throw Error(fmt::format("it has no array {}.", inQuotes(name)));
        const Handle set(H5Dopen2(file_, name.c_str(), H5P_DEFAULT));
        const Handle creation(H5Dget_create_plist(set));
        if (H5Pget_external_count(creation) != 0 || H5Pget_layout(creation) == H5D_VIRTUAL)
            throw Error(
                fmt::format("the array {} is stored in other files, which Drover does not follow.", inQuotes(name)));
        H5Iinc_ref(set);
        return set;
    }

    NumberArray read(const std::string& name, hid_t type, std::optional<std::size_t> width) const {
        const Handle set(open(name));
        NumberArray array{shapes().at(name), {}};
        if (width) array.shape.push_back(*width);
        array.values.resize(checkedSize(array.shape, name, bytes_));
        if (!array.values.empty() && H5Dread(set, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, array.values.data()) < 0)
            throw Error(fmt::format(
                "the array {} is damaged, is not numbers, or is packed by a filter other than gzip.", inQuotes(name)));
        return array;
    }

    std::unique_lock<std::recursive_mutex> lock_ = lockHdf5();
    std::uint64_t bytes_;
    Handle file_;
};

} // namespace

std::unique_lock<std::recursive_mutex> lockHdf5() {
    static std::recursive_mutex mutex;
    std::unique_lock lock(mutex);
    H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr); // or it prints its own stack of errors
    return lock;
}

std::unique_ptr<ArrayFile> openHdf5(const std::filesystem::path& file) {
    return std::make_unique<Hdf5File>(file);
}

void refuseIfHeldOpen(const std::filesystem::path& file) {
    if (isLockedForWriting(file))
        throw Error("another program has this file open for writing. Close it there, and try again.");
}

} // namespace drover
