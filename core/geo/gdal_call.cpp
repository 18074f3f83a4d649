#include "core/geo/gdal_call.h"

#include "core/base/error.h"

#include <cpl_http.h>
#include <cpl_vsi.h>
#include <fmt/format.h>
#include <ogr_srs_api.h>

#include <mutex>

namespace drover {
namespace {

constexpr const char* onlyAddressAllowed = "CPL_VSIL_CURL_ALLOWED_FILENAME";

CPLHTTPResult* refuseToFetch(const char* /*address*/, CSLConstList /*options*/, GDALProgressFunc /*progress*/,
                             void* /*ofProgress*/, CPLHTTPFetchWriteFunc /*write*/, void* /*ofWrite*/, void* /*own*/) {
    auto* result = static_cast<CPLHTTPResult*>(DROVER_GDAL(CPLCalloc)(1, sizeof(CPLHTTPResult)));
    result->nStatus = 1;
    return result;
}

} // namespace

GdalCall::GdalCall() : projFetched_(DROVER_GDAL(OSRGetPROJEnableNetwork)()) {
    static std::once_flag once;
    DROVER_GDAL(CPLPushErrorHandler)(DROVER_GDAL(CPLQuietErrorHandler));
    std::call_once(once, DROVER_GDAL(GDALAllRegister));
    DROVER_GDAL(CPLHTTPPushFetchCallback)(refuseToFetch, nullptr);
    DROVER_GDAL(CPLSetThreadLocalConfigOption)(onlyAddressAllowed, "none");
    if (projFetched_ != 0) DROVER_GDAL(OSRSetPROJEnableNetwork)(0);
}

// A Python program may use the same GDAL, so it is left as it was.
GdalCall::~GdalCall() {
    if (projFetched_ != 0) DROVER_GDAL(OSRSetPROJEnableNetwork)(1);
    DROVER_GDAL(CPLSetThreadLocalConfigOption)(onlyAddressAllowed, nullptr);
    DROVER_GDAL(CPLHTTPPopFetchCallback)();
    DROVER_GDAL(CPLPopErrorHandler)();
}

Dataset openDataset(const std::string& path, unsigned kind, std::vector<const char*> drivers,
                    std::vector<const char*> siblings) {
    drivers.push_back(nullptr);
    siblings.push_back(nullptr);
    GDALDatasetH opened = DROVER_GDAL(GDALOpenEx)(path.c_str(), kind | GDAL_OF_READONLY, drivers.data(), nullptr,
                                                  siblings.size() > 1 ? siblings.data() : nullptr);
    return opened != nullptr ? Dataset(opened, DROVER_GDAL(GDALClose)) : nullptr;
}

std::filesystem::path localFile(const std::filesystem::path& file) {
    if (std::error_code absent; !is_regular_file(file, absent))
        throw Error(file.string() + ": there is no such file. Drover opens only files that are on this computer.");
    return absolute(file).lexically_normal();
}

GdalMemoryFile::GdalMemoryFile(const std::string& ending, std::string bytes)
    : path_(fmt::format("/vsimem/drover-{}{}", fmt::ptr(this), ending)), given_(std::move(bytes)) {
    DROVER_GDAL(VSIFCloseL)(
        DROVER_GDAL(VSIFileFromMemBuffer)(path_.c_str(), reinterpret_cast<GByte*>(given_.data()), given_.size(), 0));
    if (given_.empty()) DROVER_GDAL(VSIUnlink)(path_.c_str());
}

GdalMemoryFile::~GdalMemoryFile() {
    DROVER_GDAL(VSIUnlink)(path_.c_str());
}

std::string GdalMemoryFile::bytes() const {
    vsi_l_offset size = 0;
    const GByte* start = DROVER_GDAL(VSIGetMemFileBuffer)(path_.c_str(), &size, 0);
    return {start, start + size};
}

} // namespace drover
