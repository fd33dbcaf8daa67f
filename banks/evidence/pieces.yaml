# Pieces that any pattern may use as {{name}}. So may {{not}}, {{do_not}} and {{negation}} of text/negation.py.

# A version number, as a group.
version: '(\d+(?:\.\d+){0,2})'

# For the `definitions` of languages. Each `name` is a group.
name: '([^\W\d]\w*+)'
type: '[\w.:]++(?:<[^\n(){};=]{0,120}>)?[?*&\[\]]*+'
no_statement: '(?!(?:if|else|for|foreach|while|switch|catch|return|throw|new|await|yield|using|do|case|assert)\b)'
modifiers: '(?:(?:public|private|protected|internal|fileprivate|open|static|final|abstract|sealed|partial|readonly|override|virtual|async|export|default|declare|inline|extern|unsafe|suspend|data|value|annotation|mutating|nonisolated|operator|infix|actual|expect|case|implicit|base|pub(?:\([\w :]+\))?|@\w+) ++)*+'
indented: '[ \t]*+(?=[\w@#]){{modifiers}}'
typed_function: '{{no_statement}}(?:{{type}} ++[*&]*+){1,4}(?:\w++::)*+{{name}}(?:<[\w, ]+>)?\('
typed_constant: '[ \t]*+(?:\w++ ){0,2}(?:const|static final|static readonly) (?:{{type}} )?{{name}} *='
like_java: '(?=[ \t]*+[\w@])(?:{{indented}}(?:(?:class|interface|@interface|enum|record(?: struct| class)?|struct|mixin|extension) +{{name}}|{{typed_function}}|{{type}} (?:get {{name}}|{{name}} (?:\{ get|=>)))|{{typed_constant}})'

# The start of a requirement in a guide.
must: '\b(ensure|make sure|verify|must|should|need to)\b.{0,60}'

# One name of code or of a file, several of them, and the words that may stand before them.
one_name: '(?:`[^`\n]{1,200}`|(?<![\w./-])[\w./-]{0,200}?(?:\w(?:[_./#]|::)\w|[a-z][A-Z])[\w./-]{0,200}+(?:(?:::|#)\w{1,200}+){0,9}+)'
names: '{{one_name}}(?:(?:,? and |, ){{one_name}}){0,20}'
noun_words: '(?:(?!(?:to|into|from|in|of|on|with|for) )[A-Za-z]{1,20} ){0,3}?'
