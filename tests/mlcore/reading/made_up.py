"""Made-up billing tables, saved in a random mix of forms, with what a reader should find in them."""

import csv
import io
from dataclasses import dataclass
from datetime import date, timedelta

import xlsxwriter

# Column names, two offices, the words for a total and a subtotal, and the encodings that can hold them.
LANGUAGES = (
    ("Client Office Date Hours Fees", "North South", "Total", "{} Total", ("cp1252", "utf-8")),
    ("Mandant Büro Datum Stunden Gebühr", "Köln München", "Summe", "Zwischensumme", ("cp1252", "utf-8-sig")),
    ("Client Bureau Date Durée Honoraires", "Orléans Nîmes", "Total général", "Total {}", ("cp1252", "utf-16")),
    ("Klient Biuro Data Godziny Opłata", "Łódź Kraków", "Razem", "Suma", ("utf-8",)),
    ("顧客 事務所 日付 作業時間 請求額", "東京 大阪", "合計", "小計", ("cp932", "utf-8")),
)
MARKS = (("", "."), (",", "."), ("'", "."), ("", ","), (".", ","), (" ", ","), ("\u00a0", ","))  # thousands, decimal
CURRENCIES = ("{}", "${}", "£{}", "{} €", "€ {}", "CHF {}", "{} zł", "R$ {}", "{} kr", "USD {}", "₹{}")
NEGATIVES = ("-{}", "({})", "−{}", "{}-")
DATES = ("%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d %b %Y", "%B %d, %Y", "%d-%b-%y", "%Y/%m/%d 00:00")
TITLES = ([], [["Billing report"]], [["Roe & Co"], ["Period", "2024"], []], [[], ["Printed", date(2025, 1, 31)], []])
NOTES = (
    [],
    [[], ["Source: billing system"]],
    [["* Before tax, in whole units"]],
    [[], ["Page 1 of 1", "", "", "9 rows"]],
)


@dataclass
class Saved:
    raw: bytes
    names: list
    records: dict  # by row number
    last_row: int


def billing(chance):
    names, offices, total, subtotal, encodings = chance.choice(LANGUAGES)
    rows, records = [*chance.choice(TITLES), names.split()], {}
    subtotal = chance.choice([None, None, subtotal, ""])
    spaced = chance.random() < 0.3
    for office in offices.split() * chance.randint(1, 2):
        group = [_record(chance, office, len(records) + each) for each in range(chance.randint(4, 12))]
        records |= dict(enumerate(group, len(rows) + 1))
        rows += group + ([] if subtotal is None else [_sums(subtotal.format(office), group)]) + [[]] * spaced
    if (total := chance.choice([None, total, ""])) is not None:
        rows.append(_sums(total, records.values()))
    rows += chance.choice(NOTES)
    raw = workbook(rows) if chance.random() < 0.15 else _text(chance, rows, chance.choice(encodings))
    return Saved(raw, names.split(), records, max(at for at, row in enumerate(rows, 1) if row))


def _record(chance, office, place):
    day = date(2024, 1, 13) + timedelta(chance.randrange(500) * bool(place))  # the 13th settles the order
    hours = chance.randint(10, 400) / 10
    return [f"Client {place}", office, day, hours, round(240 * hours - 900 + chance.gauss(0, 90), 2)]


def _sums(label, records):
    return [label, "", "", *(round(sum(record[place] for record in records), 2) for place in (3, 4))]


def _text(chance, rows, encoding):
    def choose(options):
        return chance.choice([each for each in options if each.encode(encoding, "ignore").decode(encoding) == each])

    thousands, decimal = chance.choice(MARKS[:-1] if encoding == "cp932" else MARKS)
    currency, negative, dates = choose(CURRENCIES), choose(NEGATIVES), choose(DATES)

    def write(place, cell):
        if isinstance(cell, float):
            digits = f"{abs(cell):,.{place - 2}f}".translate({ord(","): thousands, ord("."): decimal})
            return (negative if cell < 0 else "{}").format(currency.format(digits) if place == 4 else digits)
        return cell.strftime(dates) if isinstance(cell, date) else cell

    text = io.StringIO()
    width = chance.choice([0, 5])
    writer = csv.writer(
        text,
        delimiter=chance.choice(",;\t|"),
        lineterminator=chance.choice(["\n", "\r\n"]),
        quoting=chance.choice([csv.QUOTE_MINIMAL, csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    )
    writer.writerows([write(*each) for each in enumerate(row)] + [""] * (width - len(row)) for row in rows)
    return text.getvalue().encode(encoding)


def workbook(rows, finish=lambda book, sheet: None):
    raw = io.BytesIO()
    with xlsxwriter.Workbook(raw, {"in_memory": True, "default_date_format": "dd/mm/yyyy"}) as book:
        sheet = book.add_worksheet("Billing")
        for at, row in enumerate(rows):
            sheet.write_row(at, 0, row)
        finish(book, sheet)
    return raw.getvalue()
