package profile

import "sync"

// everyday are words that any tracker uses freely. A small one may have seen
// each only once, and would otherwise take two reports that share them for alike.
const everyday = `
	able above according actual actually add after against ago all allow almost along already always another answer
	anymore anyone anything anyway appear apply appreciate around ask assume attach attempt available avoid away back
	bad based become before begin behavior behaviour behind believe below best better between big bit break bring
	broken bug call came case cause certain change check clear close come command comment complete confirm contain
	continue correct correctly couple create current currently day default describe description detail different
	directly done down due during early easy either else end enough error especially eventually ever every everything
	exactly example except exist expect experience explain fact fail far feel few figure file finally find fine first
	fix follow found fresh full fully gave get give given glad go goes going gone good got great guess half happen
	happy hard help hit hope hour how idea immediately include info information inside instead issue keep kind know
	known last later latest least leave left less let like likely line little log long look lot made make many matter
	may maybe mean mention message mine minute month morning move need never new next nice night nobody none normal
	normally note nothing notice number off often ok okay old only open otherwise out output over part people per
	perhaps place point possible pretty previous previously probably problem properly provide put question quite ran
	rather read reason recent recently related remain report reproduce rest result right run said same saw say second
	see seen set setup several short show similar simple simply since single small solution solve somebody someone
	something sometimes soon sorry start state stay step stop stuck such suggest suppose sure take tell test thing
	think thought three time today together told took tried trouble true try turn two unable under understand
	unfortunately unless until up use user usual usually version wait want way week well went whole why within
	without wonder work workaround wrong year yes yesterday`

// everydayThreads is how many threads each of those words is assumed to be in already.
const everydayThreads = 12

var everydayTerms = sync.OnceValue(func() []Term { return once(scan(everyday).all) })
