#pragma once

#include "core/program/source.h"

// A ProgramSource may hold several programs, one after another. The instrumenter keeps their names and macros apart.

namespace lanescope {

inline constexpr std::string_view programStartName = "the program's options";

/// The file that goes before each program's own. `definitions` are #define lines.
inline SourceFile programStart(std::string definitions) {
    return {.name = std::string(programStartName), .text = std::move(definitions), .supplied = true};
}

inline bool startsProgram(const SourceFile& file) {
    return file.supplied && file.name == programStartName;
}

/// What a name becomes if an earlier program has declared it too. Programs count from 1.
inline std::string nameInProgram(const std::string& name, std::size_t program) {
    return name + "_p" + std::to_string(program);
}

} // namespace lanescope
