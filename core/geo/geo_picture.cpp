#include "core/geo/geo_picture.h"

#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/geo/gdal_call.h"

namespace drover {
namespace {

/// Red, green and blue; or else the one band three times.
std::vector<int> colourBandsOf(GDALDatasetH dataset) {
    const int count = DROVER_GDAL(GDALGetRasterCount)(dataset);
    std::vector<int> bands = count >= 3 ? std::vector{1, 2, 3} : std::vector{1, 1, 1};
    for (int band = count; band >= 1; --band)
        if (const int colour =
                DROVER_GDAL(GDALGetRasterColorInterpretation)(DROVER_GDAL(GDALGetRasterBand)(dataset, band)) -
                GCI_RedBand;
            colour >= 0 && colour < 3)
            bands[colour] = band;
    return bands;
}

/// The values that become black and white, in a picture of more than 8 bits.
Range contrastOf(std::span<const float> values, std::span<const std::uint8_t> mask) {
    std::vector<double> some;
    for (std::size_t i = 0; i < values.size(); i += values.size() / 100'003 + 1)
        if (mask[i / 3] > 0) some.push_back(values[i]);
    return {quantile(some, 0.02), quantile(some, 0.98)};
}

std::uint32_t colourIn(GDALColorTableH palette, float index) {
    const GDALColorEntry* entry = DROVER_GDAL(GDALGetColorEntry)(palette, static_cast<int>(index));
    return entry != nullptr ? static_cast<std::uint32_t>(entry->c1 << 16 | entry->c2 << 8 | entry->c3) : 0;
}

} // namespace

std::vector<std::filesystem::path> GeoPicture::sidecarsOf(const std::filesystem::path& file) {
    std::vector<std::filesystem::path> found;
    if (!file.has_extension() || !isAmong(lowered(file.extension().string()), geoPictureEndings)) return found;
    std::error_code unreadable;
    for (const auto& entry : std::filesystem::directory_iterator(absolute(file).parent_path(), unreadable))
        if (const std::filesystem::path name = entry.path().filename();
            name == file.filename().string() + ".aux.xml" ||
            (name.stem() == file.stem() && name.has_extension() &&
             isAmong(lowered(name.extension().string()), ".tfw .tifw .tiffw .pgw .pngw .jgw .jpgw .jpegw .wld .prj")))
            found.push_back(file.parent_path() / name);
    std::ranges::sort(found);
    return found;
}

GeoPicture::GeoPicture(const std::filesystem::path& file) : file_(localFile(file)) {
    const GdalCall call;
    std::vector<std::string> names{file_.filename().string()};
    for (const std::filesystem::path& sidecar : sidecarsOf(file_)) {
        names.push_back(sidecar.filename().string());
        if (lowered(sidecar.extension().string()) == ".prj")
            system_ = CoordinateSystem::described(readText(sidecar, 100'000));
    }
    std::vector<const char*> siblings(names.size());
    std::ranges::transform(names, siblings.begin(), &std::string::c_str);
    dataset_ = openDataset(file_.string(), GDAL_OF_RASTER, {"GTiff", "PNG", "JPEG"}, siblings);
    if (!dataset_ || DROVER_GDAL(GDALGetRasterCount)(dataset_.get()) == 0)
        throw Error(file.string() + ": this is not a TIFF, PNG or JPEG picture, or it is damaged.");
    // GDAL would open that with any of its drivers.
    if (DROVER_GDAL(GDALGetMetadataItem)(dataset_.get(), "OVERVIEW_FILE", "OVERVIEWS") != nullptr)
        throw Error(
            file.string() +
            ": it takes its overviews from another file, which Drover does not open. Save it again without them.");
    std::array<double, 6> affine{};
    if (DROVER_GDAL(GDALGetGeoTransform)(dataset_.get(), affine.data()) != CE_None ||
        !std::isnormal(affine[1] * affine[5] - affine[2] * affine[4]))
        throw Error(file.string() + ": it does not say where it lies. Use a GeoTIFF, or keep the picture's world file "
                                    "(.pgw, .jgw or .tfw) beside it.");
    corner_ = {affine[0], affine[3]};
    across_ = {affine[1], affine[4]};
    down_ = {affine[2], affine[5]};
    size_ = {static_cast<double>(DROVER_GDAL(GDALGetRasterXSize)(dataset_.get())),
             static_cast<double>(DROVER_GDAL(GDALGetRasterYSize)(dataset_.get()))};
    if (auto own = CoordinateSystem::of(DROVER_GDAL(GDALGetSpatialRef)(dataset_.get()))) system_ = std::move(own);
}

std::vector<std::uint32_t> GeoPicture::read(const Window& window, int width, int height) const {
    const GdalCall call;
    GDALRasterBandH first = DROVER_GDAL(GDALGetRasterBand)(dataset_.get(), 1);
    GDALColorTableH palette = DROVER_GDAL(GDALGetRasterColorTable)(first);
    GDALRasterIOExtraArg how{.nVersion = RASTERIO_EXTRA_ARG_CURRENT_VERSION,
                             .eResampleAlg = palette != nullptr ? GRIORA_NearestNeighbour : GRIORA_Average};
    std::vector<int> bands = colourBandsOf(dataset_.get());
    std::vector<std::uint32_t> pixels(static_cast<std::size_t>(width) * height);
    std::vector<float> values(3 * pixels.size());
    std::vector<std::uint8_t> mask(pixels.size());
    constexpr GSpacing bytes = sizeof(float);
    if (DROVER_GDAL(GDALDatasetRasterIOEx)(dataset_.get(), GF_Read, window.left, window.top, window.width,
                                           window.height, values.data(), width, height, GDT_Float32, 3, bands.data(),
                                           3 * bytes, 3 * bytes * width, bytes, &how) != CE_None ||
        DROVER_GDAL(GDALRasterIO)(DROVER_GDAL(GDALGetMaskBand)(first), GF_Read, window.left, window.top, window.width,
                                  window.height, mask.data(), width, height, GDT_Byte, 0, 0) != CE_None)
        throw Error(file_.string() + ": its pixels cannot be read. It is damaged, or was cut short.");
    const Range contrast =
        DROVER_GDAL(GDALGetRasterDataType)(first) == GDT_Byte ? Range{0, 255} : contrastOf(values, mask);
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        std::uint32_t colour = 0;
        for (const float value : std::span(values).subspan(3 * i, 3)) {
            const double share = (value - contrast.low) / contrast.size();
            colour = colour << 8U | static_cast<std::uint32_t>(share > 0 ? std::lround(255 * std::min(share, 1.0)) : 0);
        }
        pixels[i] = std::uint32_t{mask[i]} << 24U | (palette != nullptr ? colourIn(palette, values[3 * i]) : colour);
    }
    return pixels;
}

std::string geoTiffOf(GeoGrid grid) {
    const CoordinateSystem system = CoordinateSystem::about(grid.origin);
    const GdalCall call;
    const GdalMemoryFile file(".tif");
    std::array<const char*, 2> options{"COMPRESS=DEFLATE", nullptr};
    GDALDatasetH dataset =
        DROVER_GDAL(GDALCreate)(DROVER_GDAL(GDALGetDriverByName)("GTiff"), file.path().c_str(), grid.width, grid.height,
                                static_cast<int>(grid.bands.size()), GDT_Float32, options.data());
    if (dataset == nullptr) throw Error("A GeoTIFF cannot be made of this map.");
    std::array affine{grid.northWest.x, grid.cell, 0.0, grid.northWest.y, 0.0, -grid.cell};
    DROVER_GDAL(GDALSetGeoTransform)(dataset, affine.data());
    DROVER_GDAL(GDALSetSpatialRef)(dataset, system.reference());
    bool written = true;
    for (int number = 0; auto& [name, values] : grid.bands) {
        GDALRasterBandH band = DROVER_GDAL(GDALGetRasterBand)(dataset, ++number);
        DROVER_GDAL(GDALSetDescription)(band, name.c_str());
        DROVER_GDAL(GDALSetRasterNoDataValue)(band, missing);
        written = written && DROVER_GDAL(GDALRasterIO)(band, GF_Write, 0, 0, grid.width, grid.height, values.data(),
                                                       grid.width, grid.height, GDT_Float32, 0, 0) == CE_None;
    }
    DROVER_GDAL(GDALClose)(dataset);
    if (!written) throw Error("A GeoTIFF cannot be made of this map.");
    return file.bytes();
}

} // namespace drover
