# Writes OUTPUT, which defines what version.h declares, from the sources that decide a result.
file(GLOB_RECURSE sources ${ROOT}/core/* ${ROOT}/analysis/* ${ROOT}/resources/*.toml ${ROOT}/resources/*.onnx)
set(sums "")
foreach(source IN LISTS sources)
    file(MD5 ${source} sum)
    string(APPEND sums ${sum})
endforeach()
string(MD5 fingerprint "${sums}")
string(SUBSTRING ${fingerprint} 0 12 fingerprint)
file(WRITE ${OUTPUT} "#include \"analysis/recording/version.h\"
std::string drover::programVersion() { return \"${VERSION}\"; }
std::string drover::sourceFingerprint() { return \"${fingerprint}\"; }
")
