#include "core/recording/file/formats.h"
#include "core/recording/file/schema.h"
#include "core/recording/file/shapes.h"

#include <QCborStreamWriter>

namespace lanescope {
namespace {

class PartWriter {
public:
    explicit PartWriter(Compressor& stream) : m_stream(stream) {}

    void writeNumber(std::uint64_t number) { m_stream.write(std::as_bytes(std::span(&number, 1))); }

    /// A CBOR document, then the contents of the arrays that are new in it.
    template <class Record>
    void writePart(const Record& record) {
        QByteArray document;
        m_cbor.emplace(&document);
        put(record);
        m_cbor.reset();
        writeNumber(document.size());
        m_stream.write(std::as_bytes(std::span(document.constData(), document.size())));
        for (const Array& array : std::exchange(m_newArrays, {})) {
            m_stream.write(array.bytes());
        }
    }

private:
    template <class Type>
    void put(const Type& value) {
        using namespace shapes;
        if constexpr (std::is_same_v<Type, bool> || std::is_floating_point_v<Type>) {
            m_cbor->append(value);
        } else if constexpr (std::is_integral_v<Type>) {
            m_cbor->append(std::conditional_t<std::is_signed_v<Type>, qint64, quint64>{value});
        } else if constexpr (std::is_enum_v<Type>) {
            putName(enumeratorNames<Type>.at(static_cast<std::size_t>(value)));
        } else if constexpr (isA<Type, Index>) {
            put(value.value);
        } else if constexpr (Bytes<Type>) {
            m_tables.charge(value.size(), 1);
            m_cbor->appendByteString(reinterpret_cast<const char*>(value.data()), std::ssize(value));
        } else if constexpr (Sequence<Type> || isA<Type, std::map>) {
            putList(value);
        } else if constexpr (isA<Type, std::optional> || isA<Type, std::shared_ptr>) {
            value ? put(*value) : m_cbor->appendNull();
        } else if constexpr (isA<Type, std::variant>) {
            std::visit([&](const auto& choice) { putRow(value.index(), choice); }, value);
        } else if constexpr (Tuple<Type>) {
            std::apply([&](const auto&... items) { putRow(items...); }, value);
        } else {
            m_cbor->startMap();
            schema::forEachField<Type>([&](const auto& field) {
                putName(field.name);
                put(value.*field.member);
            });
            m_cbor->endMap();
        }
    }

    /// A path means nothing on another computer, and must not lead the window to a file there.
    void put(const std::filesystem::path& /*path*/) { m_cbor->appendNull(); }

    /// An array's bytes are stored once, however many passes share them.
    void put(const Array& array) {
        const auto [entry, isNew] =
            m_numbers.try_emplace({array.bytes().data(), array.size(), array.type()}, m_numbers.size());
        putRow(entry->second, array.type(), array.size());
        if (isNew) {
            m_arrays.charge(array.bytes().size() + sizeof(Array), 1);
            m_newArrays.push_back(array);
        }
    }

    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size is given.
    void putName(std::string_view name) { m_cbor->appendTextString(name.data(), std::ssize(name)); }

    template <class... Items>
    void putRow(const Items&... items) {
        m_cbor->startArray(sizeof...(items));
        (put(items), ...);
        m_cbor->endArray();
    }

    /// Records make a table whose first row names the fields, so that a million events name them once.
    template <class List, class Item = typename List::value_type>
    void putList(const List& list) {
        m_tables.charge(list.size(), sizeof(Item));
        m_cbor->startArray();
        if constexpr (schema::Described<Item>) {
            m_cbor->startArray();
            schema::forEachField<Item>([&](const auto& field) { putName(field.name); });
            m_cbor->endArray();
            for (const Item& item : list) {
                std::apply([&](const auto&... fields) { putRow(item.*fields.member...); }, schema::fieldsOf<Item>);
            }
        } else {
            for (const Item& item : list) {
                put(item);
            }
        }
        m_cbor->endArray();
    }

    Compressor& m_stream;
    std::optional<QCborStreamWriter> m_cbor;
    MemoryBudget m_arrays{maxRecordedArrayBytes, "buffers"};
    MemoryBudget m_tables{maxRecordedTableBytes, "traces"};
    std::map<std::tuple<const std::byte*, std::size_t, ScalarType>, std::uint64_t> m_numbers;
    std::vector<Array> m_newArrays;
};

} // namespace

void writeContents(Compressor& stream, const SavedRecording& saved) {
    auto recording = std::make_shared<Recording>(*saved.recording);
    const auto passes = std::exchange(recording->passes, {});
    SavedRecording allButPasses = saved;
    allButPasses.recording = recording;

    PartWriter writer(stream);
    writer.writePart(allButPasses);
    writer.writeNumber(passes.size());
    for (const PassRecord& pass : passes) {
        writer.writePart(pass);
    }
}

} // namespace lanescope
