#include "core/recording/binding.h"

namespace lanescope {

std::optional<ObjectId> objectOf(const Bindings& bindings, BufferIndex buffer) {
    for (const Binding& binding : bindings) {
        if (binding.buffer == buffer) {
            return binding.storage;
        }
    }
    return std::nullopt;
}

Bindings bindObjects(const ProgramMap& program, const Pass& pass,
                     const Table<BufferIndex, std::uint64_t>& bufferBytes) {
    Bindings bindings(program.memoryObjects);
    for (ObjectId id; id < bindings.endKey(); ++id) {
        const Object& object = program.objects[id];
        bindings[id].storage = id;
        if (object.kind != Object::Kind::Argument) {
            bindings[id].bytes = object.bytes;
            continue;
        }
        if (object.function != pass.kernel || object.parameter >= pass.arguments.size()) {
            continue;
        }
        const PassArgument& argument = pass.arguments[object.parameter];
        const auto* image = std::get_if<ImageArgument>(&argument);
        if (image != nullptr &&
            (image->format.type != object.element.scalar || image->format.channels() != object.element.lanes)) {
            continue;
        }
        if (const auto buffer = bufferOf(argument)) {
            bindings[id] = {buffer, bufferBytes[*buffer], objectOf(bindings, *buffer).value_or(id)};
        } else if (const auto* local = std::get_if<LocalArgument>(&argument)) {
            bindings[id].bytes = local->bytes;
        }
    }
    return bindings;
}

Bindings bindObjects(const ProgramMap& program, const Pass& pass, const Table<BufferIndex, Buffer>& buffers) {
    Table<BufferIndex, std::uint64_t> bufferBytes;
    for (const Buffer& buffer : buffers) {
        bufferBytes.add(buffer.length * sizeOf(buffer.type));
    }
    return bindObjects(program, pass, bufferBytes);
}

} // namespace lanescope
