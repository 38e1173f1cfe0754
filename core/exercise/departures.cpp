#include "core/exercise/departures.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <span>

namespace lanescope {
namespace {

std::span<const SourceFile> includedFilesOf(const Preparation& preparation) {
    return std::span(preparation.program->files).subspan(preparation.plan.source.files.size());
}

/// A map has the statements of the launched kernels and of what they call, and no others.
bool runsFunctionOf(const ProgramMap& program, const Statement& statement) {
    return std::ranges::any_of(program.statements, [&](const Statement& each) {
        return each.function == statement.function && each.location.file == statement.location.file;
    });
}

std::set<BufferIndex> buffersOnlyRead(const Pass& pass, const ProgramMap& program) {
    const auto kernel = std::ranges::find(program.kernels, pass.kernel, &KernelSignature::name);
    Pass writing;
    for (std::size_t position = 0; position < pass.arguments.size(); ++position) {
        if (!kernel->parameters.at(position).readOnly) {
            writing.arguments.push_back(pass.arguments[position]);
        }
    }
    std::set<BufferIndex> buffers = buffersOf(pass);
    for (const BufferIndex buffer : buffersOf(writing)) {
        buffers.erase(buffer);
    }
    return buffers;
}

} // namespace

std::optional<std::string> changedLaunch(const Plan& answer, const Plan& model) {
    for (BufferIndex index; index < std::min(answer.buffers.endKey(), model.buffers.endKey()); ++index) {
        if (const Buffer& buffer = model.buffers[index]; answer.buffers[index].type != buffer.type) {
            return fmt::format("`{}` must hold {} values, as in the starter.", buffer.name, nameOf(buffer.type));
        }
    }
    const auto sameRange = [](const Pass& one, const Pass& other) {
        return one.range.global == other.range.global && one.range.local == other.range.local;
    };
    if (!std::ranges::equal(answer.passes, model.passes, sameRange)) {
        return "The exercise chooses the group size, so the kernels must not require another.";
    }
    if (model.result && (!answer.result || answer.result->buffer != model.result->buffer)) {
        return fmt::format("The result belongs in `{}`. Keep the starter's arguments.",
                           model.buffers[model.result->buffer].name);
    }
    return std::nullopt;
}

std::optional<std::string> foreignInclude(const Preparation& answer, const Preparation& model) {
    return foreignInclude(includedFilesOf(answer), model);
}

std::optional<std::string> foreignInclude(std::span<const SourceFile> included, const Preparation& model) {
    for (const SourceFile& file : included) {
        if (std::ranges::count(includedFilesOf(model), file.path, &SourceFile::path) == 0) {
            return fmt::format("An answer is one file, so it cannot include {}.", file.name);
        }
    }
    return std::nullopt;
}

std::optional<std::string> callOfReference(const ProgramMap& answer, const ProgramMap& model,
                                           const ProgramMap& reference, const std::string& kernel) {
    const auto signature = std::ranges::find(reference.kernels, kernel, &KernelSignature::name);
    if (signature == reference.kernels.end()) {
        return std::nullopt;
    }
    for (const Statement& statement : reference.statements) {
        if (statement.location.file == signature->location.file && runsFunctionOf(answer, statement) &&
            !runsFunctionOf(model, statement)) {
            return fmt::format("An answer does its own work, so it cannot call `{}`, which belongs to the reference.",
                               statement.function);
        }
    }
    return std::nullopt;
}

std::optional<std::string> overwrittenInput(const Recording& answer, const Preparation& model) {
    for (PassIndex pass; pass < answer.passes.endKey(); ++pass) {
        const PassRecord& record = answer.passes[pass];
        for (const BufferIndex buffer : buffersOnlyRead(model.plan.passes[pass], *model.program)) {
            if (record.before[buffer].values != record.after[buffer].values) {
                return fmt::format("`{}` changes `{}`, which it may only read.", model.plan.passes[pass].kernel,
                                   model.plan.buffers[buffer].name);
            }
        }
    }
    return std::nullopt;
}

} // namespace lanescope
