#pragma once

#include "core/program/source.h"

// A ProgramSource may hold several programs, one after another, and a program several units that are linked. The
// instrumenter keeps their names and macros apart.

namespace lanescope {

inline constexpr std::string_view programStartName = "the program's options";
inline constexpr std::string_view unitStartName = "the unit's options";

/// The file that goes before each program's own. `definitions` are #define lines.
inline SourceFile programStart(std::string definitions) {
    return {.name = std::string(programStartName), .text = std::move(definitions), .supplied = true};
}

/// The same, for a further unit of the program before it.
inline SourceFile unitStart(std::string definitions) {
    return {.name = std::string(unitStartName), .text = std::move(definitions), .supplied = true};
}

inline bool startsProgram(const SourceFile& file) {
    return file.supplied && file.name == programStartName;
}

inline bool startsUnit(const SourceFile& file) {
    return startsProgram(file) || (file.supplied && file.name == unitStartName);
}

/// What a name becomes if an earlier program has declared it too. Programs count from 1.
inline std::string nameInProgram(const std::string& name, std::size_t program) {
    return name + "_p" + std::to_string(program);
}

} // namespace lanescope
