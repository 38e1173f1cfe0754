#include "app/layer/programs.h"

#include <fstream>

namespace lanescope::layer {

void Programs::createFromSource(cl_program program) {
    const journal::Unit unit{textOf(driver().clGetProgramInfo, program, CL_PROGRAM_SOURCE)};
    m_programs[program] = {std::make_shared<journal::Program>(journal::Program{.units = {unit}})};
}

void Programs::createFromBinary(cl_program program, std::string_view binary) {
    m_programs[program] = {m_byBinaryHash[std::hash<std::string_view>()(binary)], true};
}

void Programs::handOutBinaries(cl_program program, const unsigned char* const* binaries) {
    std::vector<std::size_t> sizes(infoOf<cl_uint>(driver().clGetProgramInfo, program, CL_PROGRAM_NUM_DEVICES));
    driver().clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizes.size() * sizeof(std::size_t), sizes.data(),
                              nullptr);
    for (std::size_t device = 0; device < sizes.size(); ++device) {
        if (binaries[device] != nullptr) {
            const std::string_view binary(reinterpret_cast<const char*>(binaries[device]), sizes[device]);
            m_byBinaryHash[std::hash<std::string_view>()(binary)] = find(program);
        }
    }
}

void Programs::compile(cl_program program, const char* options, std::span<const cl_program> headers,
                       const char* const* headerNames) {
    Known& known = m_programs[program];
    if (!known.built || known.isCompiled) {
        return;
    }
    std::error_code ignored;
    journal::Unit unit{known.built->units.front().text, options != nullptr ? options : "",
                       std::filesystem::current_path(ignored)};
    for (std::size_t position = 0; position < headers.size(); ++position) {
        if (const BuiltProgram header = find(headers[position])) {
            unit.headers[headerNames[position]] = header->units.front().text;
        }
    }
    known.built = std::make_shared<journal::Program>(journal::Program{.units = {unit}});
}

void Programs::link(cl_program program, std::span<const cl_program> parts) {
    const auto linked = std::make_shared<journal::Program>();
    for (cl_program part : parts) {
        const BuiltProgram built = find(part);
        if (!built) {
            createWithoutSource(program);
            return;
        }
        linked->units.insert(linked->units.end(), built->units.begin(), built->units.end());
    }
    m_programs[program] = {linked, true};
}

BuiltProgram Programs::find(cl_program program) const {
    const auto known = m_programs.find(program);
    return known == m_programs.end() ? nullptr : known->second.built;
}

journal::Id Programs::idOf(journal::Program& program) {
    if (program.id == 0) {
        program.id = ++m_lastId;
        m_journal.add(program);
    }
    return program.id;
}

bool isCachedByBoostCompute(std::string_view binary) {
    namespace fs = std::filesystem;
    const char* home = std::getenv("HOME");
    // Each file holds a size and then the binary.
    std::string cached(sizeof(std::size_t) + binary.size(), '\0');
    std::error_code error;
    for (fs::recursive_directory_iterator file(fs::path(home != nullptr ? home : "") / ".boost_compute", error), end;
         file != end; file.increment(error)) {
        if (std::error_code ignored; file->file_size(ignored) == cached.size()) {
            std::ifstream(file->path(), std::ios::binary).read(cached.data(), std::ssize(cached));
            if (cached.ends_with(binary)) {
                return true;
            }
        }
    }
    return false;
}

} // namespace lanescope::layer
