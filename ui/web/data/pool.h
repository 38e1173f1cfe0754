#pragma once

#include <QByteArray>
#include <QJsonValue>

#include <span>
#include <string>
#include <unordered_map>

namespace lanescope::web {

/// A position in a pool. 0 holds null.
using Ref = int;

/// The data of a page: a list of JSON values that refer to each other by position. Equal values are stored once.
class Pool {
public:
    Pool();

    Ref addText(std::string json);
    Ref add(const QJsonValue& value);
    /// For long runs of records, of `stride` numbers each. They are cut where their content says, and so are the lists
    /// of those pieces, so that a sequence which differs little from an earlier one takes little room.
    Ref addSequence(std::span<const int> numbers, std::size_t stride);

    /// About what packed() would take now.
    [[nodiscard]] std::size_t packedSize();
    /// The list, with `root` as its last value.
    [[nodiscard]] QByteArray textWith(const QJsonValue& root) const;

private:
    Ref addNumbers(std::span<const int> numbers);
    std::vector<Ref> addPieces(std::span<const int> numbers, std::size_t stride);

    std::unordered_map<std::string, Ref> m_refs;
    QByteArray m_text;
    qsizetype m_measured = 0;
    std::size_t m_measuredSize = 0;
};

std::string jsonOf(const QJsonValue& value);

/// In zlib's format, which browsers unpack, and then in Base64, in which nothing can be taken for markup.
QByteArray packed(const QByteArray& bytes);

} // namespace lanescope::web
