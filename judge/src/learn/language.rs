//! The two languages of `explain` and `play`.

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Language {
    /// English
    #[value(alias = "english")]
    En,
    /// 中文
    #[value(aliases = ["zh-CN", "zh_CN", "cn", "chinese", "中文"])]
    Zh,
}

impl Language {
    pub fn of_locale() -> Self {
        match sys_locale::get_locale() {
            Some(locale) if locale.starts_with("zh") => Self::Zh,
            _ => Self::En,
        }
    }
}

/// Formats the English text or the Chinese one.
macro_rules! text {
    ($language:expr, $english:literal, $chinese:literal $(,)?) => {
        match $language {
            $crate::learn::language::Language::En => format!($english),
            $crate::learn::language::Language::Zh => format!($chinese),
        }
    };
}
pub(super) use text;
