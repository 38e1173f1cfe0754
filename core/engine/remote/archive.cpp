#include "core/engine/remote/archive.h"

#include "core/device/process/shared_array.h"
#include "core/program/serialization.h"
#include "core/recording/file/intake.h"
#include "core/recording/file/shapes.h"

// Two archives for cereal, which finds their parts by name.

namespace lanescope {

namespace sketch {
using lanescope::serialize;
} // namespace sketch

namespace remote {

using lanescope::serialize;

/// Smaller arrays cost less to send than to remember.
constexpr std::size_t smallestRememberedBytes = 256;

struct MessageWriter : cereal::OutputArchive<MessageWriter, cereal::AllowEmptyClassElision> {
    MessageWriter(Compressor& target, ArrayMemory& memory) : OutputArchive(this), stream(target), sent(memory) {}

    Compressor& stream;
    ArrayMemory& sent;
};

struct MessageReader : cereal::InputArchive<MessageReader, cereal::AllowEmptyClassElision> {
    MessageReader(Decompressor& source, ArrayMemory& memory) : InputArchive(this), stream(source), received(memory) {}

    Decompressor& stream;
    ArrayMemory& received;
    MemoryBudget arrays{maxRecordedArrayBytes, "buffers"};
    MemoryBudget tables{maxRecordedTableBytes, "traces"};
    /// Of the list whose length comes next.
    std::size_t elementBytes = 1;
};

} // namespace remote
} // namespace lanescope

CEREAL_SETUP_ARCHIVE_TRAITS(lanescope::remote::MessageReader, lanescope::remote::MessageWriter)

namespace lanescope::remote {

template <class Type>
concept Number = std::is_arithmetic_v<Type>;

template <class Archive>
concept MessageArchive = std::same_as<Archive, MessageWriter> || std::same_as<Archive, MessageReader>;

template <Number Type>
void save(MessageWriter& writer, const Type& number) {
    writer.stream.write(std::as_bytes(std::span(&number, 1)));
}

template <Number Type>
void load(MessageReader& reader, Type& number) {
    std::conditional_t<std::same_as<Type, bool>, std::uint8_t, Type> stored{};
    reader.stream.read(std::as_writable_bytes(std::span(&stored, 1)));
    number = static_cast<Type>(stored);
}

template <class Type>
void save(MessageWriter& writer, const cereal::BinaryData<Type>& data) {
    writer.stream.write({static_cast<const std::byte*>(data.data), data.size});
}

template <class Type>
void load(MessageReader& reader, cereal::BinaryData<Type>& data) {
    reader.stream.read({static_cast<std::byte*>(data.data), data.size});
}

template <MessageArchive Archive, class Type>
void serialize(Archive& archive, cereal::NameValuePair<Type>& field) {
    archive(field.value);
}

template <MessageArchive Archive, class Type>
void serialize(Archive& archive, cereal::SizeTag<Type>& length) {
    archive(length.size);
    if constexpr (std::same_as<Archive, MessageReader>) {
        archive.tables.charge(length.size, archive.elementBytes);
    }
}

/// A list grows as its elements arrive, so that a length that is wrong costs nothing.
template <class List>
void loadGradually(MessageReader& reader, List& list) {
    constexpr std::size_t elementsAtOnce = 4096;
    cereal::size_type length = 0;
    reader(cereal::make_size_tag(length));
    list.clear();
    list.reserve(length);
    while (list.size() < length) {
        const std::size_t first = list.size();
        list.resize(std::min<std::size_t>(length, first + elementsAtOnce));
        const auto arriving = std::span(list).subspan(first);
        if constexpr (Number<typename List::value_type>) {
            reader.stream.read(std::as_writable_bytes(arriving));
        } else {
            std::ranges::for_each(arriving, [&](auto& element) { reader(element); });
        }
    }
}

template <class Type>
void load(MessageReader& reader, std::vector<Type>& list) {
    loadGradually(reader, list);
}

static void load(MessageReader& reader, std::string& text) {
    loadGradually(reader, text);
}

/// Called before any value is read.
template <class Type>
void prologue(MessageReader& reader, const Type& /*value*/) {
    if constexpr (requires { typename Type::value_type; }) {
        reader.elementBytes = sizeof(typename Type::value_type);
    }
}

/// And after it.
template <class Type>
void epilogue(MessageReader& /*reader*/, [[maybe_unused]] const Type& value) {
    if constexpr (std::is_enum_v<Type> && !std::same_as<Type, std::byte>) {
        const auto& names = shapes::enumeratorNames<Type>;
        const auto position = static_cast<std::size_t>(value);
        requireMeaningful(position < names.size() && !names[position].empty());
    }
}

static void save(MessageWriter& writer, const Array& array) {
    const bool isLarge = array.bytes().size() >= smallestRememberedBytes;
    const std::optional<std::uint64_t> known = isLarge ? writer.sent.find(array) : std::nullopt;
    writer(known);
    if (known) {
        writer.sent.recall(*known);
        return;
    }
    writer(array.type(), array.size());
    writer.stream.write(array.bytes());
    if (isLarge) {
        writer.sent.add(array);
    }
}

static void load(MessageReader& reader, Array& array) {
    std::optional<std::uint64_t> known;
    reader(known);
    if (known) {
        array = reader.received.recall(*known);
        return;
    }
    ScalarType type{};
    std::size_t length = 0;
    reader(type, length);
    reader.arrays.charge(length, sizeOf(type));
    array = shareable(Array::build(type, length, [&](std::span<std::byte> bytes) { reader.stream.read(bytes); }));
    if (array.bytes().size() >= smallestRememberedBytes) {
        reader.received.add(array);
    }
}

template <class Message>
void readWhole(Decompressor& stream, ArrayMemory& received, Message& message) {
    try {
        MessageReader(stream, received)(message);
    } catch (const cereal::Exception&) {
        requireMeaningful(false);
    }
    stream.finish();
}

void writeMessage(Compressor& stream, ArrayMemory& sent, const Order& order) {
    MessageWriter(stream, sent)(order);
    stream.finish();
}

void writeMessage(Compressor& stream, ArrayMemory& sent, const Report& report) {
    MessageWriter(stream, sent)(report);
    stream.finish();
}

void readMessage(Decompressor& stream, ArrayMemory& received, Order& order) {
    readWhole(stream, received, order);
}

void readMessage(Decompressor& stream, ArrayMemory& received, Report& report) {
    readWhole(stream, received, report);
}

} // namespace lanescope::remote
