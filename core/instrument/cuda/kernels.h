#pragma once

#include "core/instrument/parse/parsed_program.h"

namespace lanescope::instrumenter::cuda {

/// Visits the declarations of the program's own files, inside namespaces too.
void forEachDeclaration(const clang::DeclContext& scope, const std::function<void(const clang::Decl&)>& visit);

/// In the order of the source, with a template's instances in its place. `instances` are the Dialect's.
std::vector<ParsedKernel> kernelsIn(const clang::ASTContext& context, const std::vector<std::string>& instances);

/// Reads a program with the instances that it is to launch. A template that nothing instantiates gets likely arguments.
std::unique_ptr<ParsedProgram> read(const InstrumentRequest& request);

/// As the host's side of the program registers a kernel or a variable.
std::string mangledName(const clang::NamedDecl& declaration);

} // namespace lanescope::instrumenter::cuda
