# Writes to the file OUTPUT the VERSION, and a digest of the sources that give a worker's messages their meaning.
# Run it with `cmake -P` in the project's root.
foreach(layer base data program recording analysis device engine/remote)
    file(GLOB_RECURSE sources core/${layer}/*.cpp core/${layer}/*.h)
    foreach(source IN LISTS sources)
        file(SHA256 ${source} digest)
        string(APPEND digests ${digest})
    endforeach()
endforeach()
string(SHA256 digest "${digests}")
string(SUBSTRING ${digest} 0 8 digest)
file(WRITE ${OUTPUT} "${VERSION} (${digest})\n")
