package catalog

import "strings"

var (
	readsRandom  = row{"Read *.Read", Effect{Role: Random, Traits: Fills}}
	mathRandRows = []row{{"Shuffle Rand.Shuffle Perm Rand.Perm", Effect{Role: Shuffle}}, {"New* Seed", Effect{Role: Pure}}, readsRandom, {"* Rand.* *.Uint64", Effect{Role: Random}}}
	// What is written to one of these ends up in the writer that it wraps.
	writerRows       = []row{{"NewWriter*", Effect{Role: Identity}}, {"Writer.Write*", Effect{Role: Feed}}}
	templateRows     = []row{{"Template.Execute*", Effect{Role: Feed, Object: 1}}}
	hexRows          = []row{{"NewEncoder", Effect{Role: Identity}}, {"Encode Decode", Effect{Role: Feed}}}
	baseEncodingRows = []row{{"NewEncoder", Effect{Role: Identity, First: 2}}, {"Encoding.Encode Encoding.Decode", Effect{Role: Feed, Object: 1}}}
)

// standard describes functions of the standard library. One with no row gets the default of its package's class.
var standard = map[string][]row{
	"builtin": {
		{"len cap", Effect{Role: Measure}},
		{"delete clear", Effect{Role: Merge}},
		{"copy", Effect{Role: Feed}},
		{"print println", Effect{Role: Log}},
	},
	"errors": errorRows,
	"fmt":    {{"Errorf", Effect{Role: Errorf}}, {"Print*", Effect{Role: Log}}, {"Fprint*", Effect{Role: Feed}}, {"Sprint* Append*", Effect{Role: Pure}}},
	"os": {
		{"Exit", Effect{Role: Exit}},
		{"MkdirTemp", Effect{Role: Random}},
		// The environment and the identity of the process are the same on every reconcile.
		{"Getenv LookupEnv Environ Expand* Hostname Executable Get*id Getwd Getpagesize TempDir User*Dir Is* SameFile DirFS File.Name", Effect{Role: Pure}},
	},
	"runtime": {{"Goexit", Effect{Role: Exit}}, {"Caller FuncForPC Func.* Version NumCPU KeepAlive Gosched", Effect{Role: Pure}}},
	"reflect": {{"DeepEqual", Effect{Role: Compare}}, {"TypeOf", Effect{Role: Measure}}, {"ValueOf Value.MapRange Value.Seq*", Effect{Role: Unknown}}, {"Value.MapKeys", Effect{Role: MapOrder}}},
	"bytes":   {{"Equal", Effect{Role: Compare}}, {"Buffer.Write*", Effect{Role: Feed}}},
	"strings": {{"Builder.Write*", Effect{Role: Feed}}, {"Contains* Has* Count Index* NewReplacer", Effect{Role: Measure}}},
	"io": {
		{"*.Write WriteString Copy*", Effect{Role: Feed}},
		{"ReadFull", Effect{Role: Pure, Traits: FillsLast}},
		{"*.Read *.ReadAt", Effect{Role: Pure, Traits: Fills}},
		{"Pipe ReadAtLeast", Effect{Role: Unknown}},
	},
	"hash":    {{"*.Sum", Effect{Role: Pure, Traits: Fills}}},
	"context": {{"* *.*", Effect{Role: Measure}}},
	"sort":    {{"Search* *Sorted", Effect{Role: Measure}}, {"Reverse", Effect{Role: Identity}}, {"* *.Sort", Effect{Role: Sort}}},
	"slices":  slicesRows,
	"maps":    mapsRows,
	"time": {
		{"Now", Effect{Role: Clock}},
		{"Since Until", Effect{Role: Clock, Traits: Fine}},
		{"Sleep", Effect{Role: Sleep}},
		{"AfterFunc", Effect{Role: Unknown}},
		{"Time.String Time.UnixNano Time.UnixMicro Time.UnixMilli Time.Nanosecond", Effect{Role: Pure, Traits: Fine}},
		{"*.Truncate *.Round", Effect{Role: Rounds}},
		{"Time.Year Time.Month Time.Day Time.Date Time.Weekday Time.Hour Time.Location", Effect{Role: Measure}},
	},
	"sync":          {{"WaitGroup.Go", Effect{Role: Spawn}}, {"Once.Do Map.* Pool.* Once*", Effect{Role: Unknown}}},
	"net":           {{"Parse* JoinHostPort SplitHostPort CIDRMask IPv4* IP.* IPMask.* IPNet.* HardwareAddr.*", Effect{Role: Pure}}},
	"net/url":       {{"Values.Set Values.Add", Effect{Role: Feed}}},
	"path/filepath": {{"Walk* Glob EvalSymlinks", Effect{Role: Unknown}}},
	"io/ioutil":     {{"ReadAll NopCloser", Effect{Role: Pure}}, {"TempDir", Effect{Role: Random}}},
	"runtime/debug": {{"ReadBuildInfo", Effect{Role: Pure}}},
	"uuid":          {{"New*", Effect{Role: Random}}},
	"hash/maphash":  {{"MakeSeed", Effect{Role: Random}}, {"Bytes String Comparable", Effect{Role: Pure}}},
	"math/rand":     mathRandRows,
	"math/rand/v2":  mathRandRows,
	"crypto/rand":   {readsRandom, {"*", Effect{Role: Random}}},
	// These use the system's random source, whichever reader they are given.
	"crypto/rsa":     {{"Generate* Encrypt*", Effect{Role: Random}}},
	"crypto/ecdsa":   {{"GenerateKey Sign*", Effect{Role: Random}}},
	"crypto/ecdh":    {{"*.GenerateKey", Effect{Role: Random}}},
	"crypto/mlkem":   {{"GenerateKey* *.Encapsulate", Effect{Role: Random}}},
	"crypto/mldsa":   {{"GenerateKey PrivateKey.Sign", Effect{Role: Random}}},
	"crypto/hpke":    {{"*.GenerateKey NewSender Seal", Effect{Role: Random}}},
	"crypto/ed25519": {{"GenerateKey", Effect{Role: Random}}},

	"crypto/cipher": {{"*.Encrypt *.Decrypt *.XORKeyStream *.CryptBlocks", Effect{Role: Feed, Object: 1}}},
	"crypto/sha3":   {{"*.Write", Effect{Role: Feed}}},
	"crypto/tls":    {{"X509KeyPair *Name *CipherSuites", Effect{Role: Pure}}},
	"crypto/x509":   {{"SystemCertPool CertPool.Add* CertPool.Append* Certificate.Verify", Effect{Role: Unknown}}},
	"encoding/json": codecRows,
	"encoding/json/v2": {
		{"Marshal JoinOptions", Effect{Role: Pure}},
		{"MarshalWrite MarshalEncode", Effect{Role: Feed}},
		{"Unmarshal", Effect{Role: Decode}},
		{"UnmarshalRead UnmarshalDecode", Effect{Role: Decode, First: 2}},
	},
	"encoding/json/jsontext": {
		{"NewEncoder", Effect{Role: Identity}},
		{"Encoder.Write*", Effect{Role: Feed}},
		{"Value.Canonicalize Value.Format", Effect{Role: Sort}},
		{"AppendFormat *coder.Reset *coder.Options", Effect{Role: Unknown}},
	},
	"encoding/xml":         codecRows,
	"encoding/gob":         {{"*.Decode", Effect{Role: Decode}}, {"*.Encode", Effect{Role: Feed}}, {"NewEncoder", Effect{Role: Identity}}, {"Register*", Effect{Role: Pure}}},
	"encoding/binary":      {{"Write", Effect{Role: Feed}}, {"*.PutUint*", Effect{Role: Feed, Object: 1}}, {"Size Append", Effect{Role: Pure}}},
	"encoding/base32":      baseEncodingRows,
	"encoding/base64":      baseEncodingRows,
	"encoding/ascii85":     hexRows,
	"encoding/pem":         {{"Encode", Effect{Role: Feed}}},
	"encoding/csv":         writerRows,
	"encoding/hex":         hexRows,
	"compress/gzip":        writerRows,
	"compress/flate":       writerRows,
	"compress/lzw":         writerRows,
	"mime/quotedprintable": writerRows,
	"text/tabwriter":       writerRows,
	"compress/zlib":        writerRows,
	"archive/tar":          writerRows,
	"bufio":                writerRows,
	"text/template":        templateRows,
	"html/template":        templateRows,
	"testing":              {{"*.Fatal* *.FailNow *.Skip*", Effect{Role: Exit}}, {"*.Error* *.Fail", Effect{Role: Assert}}, {"*.Log*", Effect{Role: Log}}, {"*.Run *.Cleanup", Effect{Role: Unknown}}},
}

// packageClass says what the functions of a standard package do unless they have a row.
type packageClass uint8

const (
	unclassified            packageClass = iota // calls are not followed
	purePackage                                 // results derive from the arguments
	loggingPackage                              // calls only record something
	nondeterministicPackage                     // results may be random; calls with no row are not followed
	statefulPackage                             // calls modify their arguments or process-wide state, and are not followed
	externalPackage                             // results depend on the operating system, the network or the runtime; calls are not followed
)

// standardPackages classifies every importable package of the standard library. TestStandardPackages fails on a missing one.
var standardPackages = map[packageClass]string{
	purePackage: `
		archive/tar bufio builtin bytes cmp
		compress/bzip2 compress/flate compress/gzip compress/lzw compress/zlib context
		crypto crypto/ecdh crypto/ecdsa crypto/ed25519 crypto/elliptic crypto/fips140 crypto/hkdf crypto/hmac crypto/hpke
		crypto/md5 crypto/mldsa crypto/mlkem crypto/mlkem/mlkemtest crypto/pbkdf2 crypto/rsa
		crypto/sha1 crypto/sha256 crypto/sha3 crypto/sha512 crypto/subtle crypto/x509 crypto/x509/pkix
		crypto/aes crypto/cipher crypto/des crypto/rc4
		embed encoding encoding/ascii85 encoding/asn1 encoding/base32 encoding/base64 encoding/binary encoding/csv encoding/gob
		encoding/hex encoding/json encoding/json/jsontext encoding/json/v2 encoding/pem encoding/xml errors fmt
		go/build/constraint go/constant go/doc/comment go/version
		hash hash/adler32 hash/crc32 hash/crc64 hash/fnv html html/template image/color image/color/palette index/suffixarray
		io io/fs maps math math/big math/bits math/cmplx mime mime/quotedprintable net/mail net/netip net/url
		path path/filepath reflect regexp regexp/syntax slices sort strconv strings structs sync
		testing testing/fstest testing/iotest text/tabwriter text/template text/template/parse time time/tzdata
		unicode unicode/utf16 unicode/utf8 unique unsafe uuid`,
	loggingPackage:          `log log/slog log/syslog`,
	nondeterministicPackage: `crypto/dsa crypto/rand hash/maphash math/rand math/rand/v2 mime/multipart testing/quick weak`,
	statefulPackage: `
		archive/zip container/heap container/list container/ring expvar flag
		go/ast go/doc go/format go/printer go/scanner go/token go/types image image/draw image/gif image/jpeg image/png iter
		net/http/cookiejar net/http/httptrace sync/atomic testing/cryptotest testing/slogtest testing/synctest text/scanner`,
	externalPackage: `
		crypto/tls database/sql database/sql/driver debug/buildinfo debug/dwarf debug/elf debug/gosym debug/macho debug/pe debug/plan9obj
		go/build go/importer go/parser io/ioutil
		net net/http net/http/cgi net/http/fcgi net/http/httptest net/http/httputil net/http/pprof net/rpc net/rpc/jsonrpc net/smtp net/textproto
		os os/exec os/signal os/user plugin
		runtime runtime/cgo runtime/coverage runtime/debug runtime/metrics runtime/pprof runtime/race runtime/trace syscall`,
}

// classByPackage indexes standardPackages by import path.
var classByPackage = func() map[string]packageClass {
	classes := map[string]packageClass{}
	for class, paths := range standardPackages {
		for path := range strings.FieldsSeq(paths) {
			classes[path] = class
		}
	}
	return classes
}()
