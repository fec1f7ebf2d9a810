//! Lists attributes (JVMS 4.7).

use super::{ListedAttribute, Lister, RawAttribute, raw_attributes, table};
use crate::class::{REF_PARAMETERS, SIZES};
use crate::cursor::Cursor;
use crate::error::{ErrorKind, Result};

impl<'a> Lister<'_, 'a> {
    pub(super) fn attributes(self, all: Vec<RawAttribute<'a>>) -> Result<Vec<ListedAttribute>> {
        let listed = all.into_iter().map(|(name, mut contents)| {
            let name = self.constant(name)?;
            Ok(ListedAttribute { rows: self.deeper()?.rows(&name, &mut contents)?, name })
        });
        listed.collect()
    }

    fn rows(self, name: &str, cursor: &mut Cursor<'a>) -> Result<Vec<String>> {
        let rows =
            |layout, cursor: &mut Cursor<'a>| table(cursor, |cursor| self.row(layout, cursor));
        let one = |layout, cursor: &mut Cursor<'a>| Ok(vec![self.row(layout, cursor)?]);
        let kind = name.strip_prefix("RuntimeVisible").or(name.strip_prefix("RuntimeInvisible"));
        match kind.unwrap_or(name) {
            "ConstantValue" | "Signature" | "SourceFile" | "NestHost" => one("c", cursor),
            "EnclosingMethod" => one("cc", cursor),
            "AnnotationDefault" => one("v", cursor),
            "Exceptions" | "NestMembers" | "PermittedSubclasses" => rows("c", cursor),
            "InnerClasses" => rows("cccx", cursor),
            "LineNumberTable" => rows("pn", cursor),
            "LocalVariableTable" | "LocalVariableTypeTable" => rows("rccn", cursor),
            "Annotations" => rows("a", cursor),
            "TypeAnnotations" => table(cursor, |cursor| self.type_annotation(cursor)),
            "MethodParameters" => (0..cursor.u8()?).map(|_| self.row("cx", cursor)).collect(),
            "ParameterAnnotations" => (0..cursor.u8()?).map(|_| self.row("*a", cursor)).collect(),
            "Module" => ["cxc", "*cxc", "*cx*c", "*cx*c", "*c", "*c*c"]
                .iter()
                .map(|it| self.row(it, cursor))
                .collect(),
            "Record" => table(cursor, |cursor| {
                let (head, own) =
                    (self.row("cc", cursor)?, self.attributes(raw_attributes(cursor)?)?);
                Ok(own
                    .iter()
                    .fold(head, |text, it| format!("{text} {}[{}]", it.name, it.rows.join(", "))))
            }),
            "StackMapTable" => {
                let mut offset = -1;
                table(cursor, |cursor| self.frame(&mut offset, cursor))
            }
            SIZES => table(cursor, |cursor| Ok(cursor.u32()?.to_string())),
            REF_PARAMETERS => {
                Ok(vec![self.next(cursor)?, format!("{:?}", cursor.0.get(1..).unwrap_or_default())])
            }
            _ => Ok(cursor.0.chunks(32).map(|bytes| format!("{bytes:02x?}")).collect()),
        }
    }

    /// Reads what each letter of `layout` stands for. After a `*` the rest is a table's row.
    pub(super) fn row(self, layout: &str, cursor: &mut Cursor<'_>) -> Result<String> {
        let mut parts = Vec::new();
        for (position, letter) in layout.char_indices() {
            parts.push(match letter {
                'c' => self.next(cursor)?,
                'b' => cursor.u8()?.to_string(),
                'n' => cursor.u16()?.to_string(),
                'x' => format!("{:#x}", cursor.u16()?),
                'p' => self.place(cursor.u16()?.into()),
                'r' => {
                    let start = i64::from(cursor.u16()?);
                    format!(
                        "{}..{}",
                        self.place(start),
                        self.place(start + i64::from(cursor.u16()?))
                    )
                }
                'a' => format!("@{}", self.deeper()?.row("c*cv", cursor)?),
                'v' => self.deeper()?.element_value(cursor)?,
                't' => self.verification_type(cursor)?,
                _ => {
                    let rows = table(cursor, |cursor| self.row(&layout[position + 1..], cursor))?;
                    parts.push(format!("[{}]", rows.join(", ")));
                    break;
                }
            });
        }
        Ok(parts.join(" "))
    }

    fn element_value(self, cursor: &mut Cursor<'_>) -> Result<String> {
        match cursor.u8()? {
            b'@' => self.row("a", cursor),
            b'[' => self.row("*v", cursor),
            b'e' => self.row("cc", cursor),
            tag => Ok(format!("{}:{}", char::from(tag), self.next(cursor)?)),
        }
    }

    fn type_annotation(self, cursor: &mut Cursor<'_>) -> Result<String> {
        let target = cursor.u8()?;
        let layout = match target {
            0x00 | 0x01 | 0x16 => "b",
            0x10 | 0x17 | 0x42 => "n",
            0x11 | 0x12 => "bb",
            0x13..=0x15 => "",
            0x40 | 0x41 => "*rn",
            0x43..=0x46 => "p",
            0x47..=0x4B => "pb",
            _ => return Err(ErrorKind::Corrupt("a type annotation has an unknown target")),
        };
        let (info, length) = (self.row(layout, cursor)?, usize::from(cursor.u8()?));
        let path = cursor.take(2 * length)?.chunks(2).map(|step| match step[0] {
            0 => "[".to_owned(),
            1 => ".".to_owned(),
            2 => "*".to_owned(),
            _ => format!("{};", step[1]),
        });
        Ok(format!("{target:#04x}({info}){} {}", path.collect::<String>(), self.row("a", cursor)?))
    }

    fn verification_type(self, cursor: &mut Cursor<'_>) -> Result<String> {
        let simple = ["top", "int", "float", "double", "long", "null", "uninitializedThis"];
        match cursor.u8()? {
            7 => self.next(cursor),
            8 => Ok(format!("uninitialized {}", self.row("p", cursor)?)),
            tag => Ok(simple.get(usize::from(tag)).copied().unwrap_or("?").to_owned()),
        }
    }

    fn frame(self, offset: &mut i64, cursor: &mut Cursor<'_>) -> Result<String> {
        let kind = cursor.u8()?;
        *offset += 1 + if kind < 128 { i64::from(kind % 64) } else { cursor.u16()?.into() };
        let change = match kind {
            64..128 | 247 => format!("stack {}", self.row("t", cursor)?),
            248..=250 => format!("chop {}", 251 - kind),
            252..=254 => format!("append {}", self.row(&"ttt"[..usize::from(kind - 251)], cursor)?),
            255 => format!("full {} {}", self.row("*t", cursor)?, self.row("*t", cursor)?),
            _ => "same".to_owned(),
        };
        Ok(format!("{} {change}", self.place(*offset)))
    }
}
