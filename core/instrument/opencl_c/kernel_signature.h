#pragma once

#include "core/instrument/parse/parsed_program.h"

namespace lanescope::instrumenter {

KernelSignature signatureOf(const ParsedProgram& program, const clang::FunctionDecl& kernel);

} // namespace lanescope::instrumenter
