<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE topology SYSTEM "hwloc2.dtd">
<topology version="2.0">
  <object type="Machine" os_index="0" cpuset="0xffffffff,0xffffffff,0xffffffff,0xffffffff,0xffffffff,0xffffffff,0xffffffff,0xffffffff,0xffffffff,0xffffffff,0xffffffff,0xffffffff" complete_cpuset="0xffffffff,0xffffffff,0xffffffff,0xffffffff,0xffffffff,0xffffffff,0xffffffff,0xffffffff,0xffffffff,0xffffffff,0xffffffff,0xffffffff" allowed_cpuset="0xffffffff,0xffffffff,0xffffffff,0xffffffff,0xffffffff,0xffffffff,0xffffffff,0xffffffff,0xffffffff,0xffffffff,0xffffffff,0xffffffff" nodeset="0x00000003" complete_nodeset="0x00000003" allowed_nodeset="0x00000003" gp_index="1">
    <info name="Backend" value="Synthetic"/>
    <info name="SyntheticDescription" value="package:2 [numa(memory=768GiB)] l3:12(size=32MiB) l2:8(size=1MiB) core:1 pu:2(indexes=2*192:1*2)"/>
    <info name="hwlocVersion" value="2.9.0"/>
    <info name="TuttiCoreBandwidth" value="26"/>
    <info name="TuttiNodeBandwidth" value="370"/>
    <info name="TuttiRemoteBandwidth" value="17"/>
    <info name="TuttiCacheBandwidth" value="60"/>
    <info name="TuttiInterconnectBandwidth" value="150"/>
    <info name="TuttiLatencies" value="10 25 110 110 220"/>
    <info name="TuttiLinkBandwidths" value="60 45 15 15 9"/>
    <info name="TuttiRates32" value="0.139 0.159 0.106 0.14 0.0946 0.0164 5.28 2.35"/>
    <info name="TuttiRates64" value="0.212 0.301 0.175 0.139 0.161 0.22 6.48 2.35"/>
    <info name="TuttiProductRates32" value="0.103 0.0398 0.0994"/>
    <info name="TuttiProductRates64" value="0.171 0.0927 0.206"/>
    <info name="TuttiCostSource" value="estimated: 12 channels of DDR5-4800 a node at 80%; typical latencies; task costs scaled to Zen 4"/>
    <object type="Package" os_index="0" cpuset="0xffffffff,0xffffffff,0xffffffff,,,,0xffffffff,0xffffffff,0xffffffff" complete_cpuset="0xffffffff,0xffffffff,0xffffffff,,,,0xffffffff,0xffffffff,0xffffffff" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="398">
      <info name="CPUModel" value="2 x AMD EPYC 9654"/>
      <object type="NUMANode" os_index="0" cpuset="0xffffffff,0xffffffff,0xffffffff,,,,0xffffffff,0xffffffff,0xffffffff" complete_cpuset="0xffffffff,0xffffffff,0xffffffff,,,,0xffffffff,0xffffffff,0xffffffff" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="399" local_memory="824633720832">
        <page_type size="4096" count="201326592"/>
      </object>
      <object type="L3Cache" cpuset="0x000000ff,,,,,,0x000000ff" complete_cpuset="0x000000ff,,,,,,0x000000ff" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="34" cache_size="33554432" depth="3" cache_linesize="64" cache_associativity="0" cache_type="0">
        <object type="L2Cache" cpuset="0x00000001,,,,,,0x00000001" complete_cpuset="0x00000001,,,,,,0x00000001" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="5" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="0" cpuset="0x00000001,,,,,,0x00000001" complete_cpuset="0x00000001,,,,,,0x00000001" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="4">
            <object type="PU" os_index="0" cpuset="0x00000001" complete_cpuset="0x00000001" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="2"/>
            <object type="PU" os_index="192" cpuset="0x00000001,,,,,,0x0" complete_cpuset="0x00000001,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="3"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000002,,,,,,0x00000002" complete_cpuset="0x00000002,,,,,,0x00000002" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="9" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="1" cpuset="0x00000002,,,,,,0x00000002" complete_cpuset="0x00000002,,,,,,0x00000002" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="8">
            <object type="PU" os_index="1" cpuset="0x00000002" complete_cpuset="0x00000002" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="6"/>
            <object type="PU" os_index="193" cpuset="0x00000002,,,,,,0x0" complete_cpuset="0x00000002,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="7"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000004,,,,,,0x00000004" complete_cpuset="0x00000004,,,,,,0x00000004" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="13" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="2" cpuset="0x00000004,,,,,,0x00000004" complete_cpuset="0x00000004,,,,,,0x00000004" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="12">
            <object type="PU" os_index="2" cpuset="0x00000004" complete_cpuset="0x00000004" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="10"/>
            <object type="PU" os_index="194" cpuset="0x00000004,,,,,,0x0" complete_cpuset="0x00000004,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="11"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000008,,,,,,0x00000008" complete_cpuset="0x00000008,,,,,,0x00000008" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="17" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="3" cpuset="0x00000008,,,,,,0x00000008" complete_cpuset="0x00000008,,,,,,0x00000008" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="16">
            <object type="PU" os_index="3" cpuset="0x00000008" complete_cpuset="0x00000008" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="14"/>
            <object type="PU" os_index="195" cpuset="0x00000008,,,,,,0x0" complete_cpuset="0x00000008,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="15"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000010,,,,,,0x00000010" complete_cpuset="0x00000010,,,,,,0x00000010" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="21" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="4" cpuset="0x00000010,,,,,,0x00000010" complete_cpuset="0x00000010,,,,,,0x00000010" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="20">
            <object type="PU" os_index="4" cpuset="0x00000010" complete_cpuset="0x00000010" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="18"/>
            <object type="PU" os_index="196" cpuset="0x00000010,,,,,,0x0" complete_cpuset="0x00000010,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="19"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000020,,,,,,0x00000020" complete_cpuset="0x00000020,,,,,,0x00000020" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="25" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="5" cpuset="0x00000020,,,,,,0x00000020" complete_cpuset="0x00000020,,,,,,0x00000020" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="24">
            <object type="PU" os_index="5" cpuset="0x00000020" complete_cpuset="0x00000020" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="22"/>
            <object type="PU" os_index="197" cpuset="0x00000020,,,,,,0x0" complete_cpuset="0x00000020,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="23"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000040,,,,,,0x00000040" complete_cpuset="0x00000040,,,,,,0x00000040" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="29" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="6" cpuset="0x00000040,,,,,,0x00000040" complete_cpuset="0x00000040,,,,,,0x00000040" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="28">
            <object type="PU" os_index="6" cpuset="0x00000040" complete_cpuset="0x00000040" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="26"/>
            <object type="PU" os_index="198" cpuset="0x00000040,,,,,,0x0" complete_cpuset="0x00000040,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="27"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000080,,,,,,0x00000080" complete_cpuset="0x00000080,,,,,,0x00000080" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="33" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="7" cpuset="0x00000080,,,,,,0x00000080" complete_cpuset="0x00000080,,,,,,0x00000080" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="32">
            <object type="PU" os_index="7" cpuset="0x00000080" complete_cpuset="0x00000080" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="30"/>
            <object type="PU" os_index="199" cpuset="0x00000080,,,,,,0x0" complete_cpuset="0x00000080,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="31"/>
          </object>
        </object>
      </object>
      <object type="L3Cache" cpuset="0x0000ff00,,,,,,0x0000ff00" complete_cpuset="0x0000ff00,,,,,,0x0000ff00" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="67" cache_size="33554432" depth="3" cache_linesize="64" cache_associativity="0" cache_type="0">
        <object type="L2Cache" cpuset="0x00000100,,,,,,0x00000100" complete_cpuset="0x00000100,,,,,,0x00000100" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="38" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="8" cpuset="0x00000100,,,,,,0x00000100" complete_cpuset="0x00000100,,,,,,0x00000100" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="37">
            <object type="PU" os_index="8" cpuset="0x00000100" complete_cpuset="0x00000100" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="35"/>
            <object type="PU" os_index="200" cpuset="0x00000100,,,,,,0x0" complete_cpuset="0x00000100,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="36"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000200,,,,,,0x00000200" complete_cpuset="0x00000200,,,,,,0x00000200" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="42" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="9" cpuset="0x00000200,,,,,,0x00000200" complete_cpuset="0x00000200,,,,,,0x00000200" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="41">
            <object type="PU" os_index="9" cpuset="0x00000200" complete_cpuset="0x00000200" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="39"/>
            <object type="PU" os_index="201" cpuset="0x00000200,,,,,,0x0" complete_cpuset="0x00000200,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="40"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000400,,,,,,0x00000400" complete_cpuset="0x00000400,,,,,,0x00000400" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="46" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="10" cpuset="0x00000400,,,,,,0x00000400" complete_cpuset="0x00000400,,,,,,0x00000400" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="45">
            <object type="PU" os_index="10" cpuset="0x00000400" complete_cpuset="0x00000400" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="43"/>
            <object type="PU" os_index="202" cpuset="0x00000400,,,,,,0x0" complete_cpuset="0x00000400,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="44"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000800,,,,,,0x00000800" complete_cpuset="0x00000800,,,,,,0x00000800" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="50" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="11" cpuset="0x00000800,,,,,,0x00000800" complete_cpuset="0x00000800,,,,,,0x00000800" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="49">
            <object type="PU" os_index="11" cpuset="0x00000800" complete_cpuset="0x00000800" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="47"/>
            <object type="PU" os_index="203" cpuset="0x00000800,,,,,,0x0" complete_cpuset="0x00000800,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="48"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00001000,,,,,,0x00001000" complete_cpuset="0x00001000,,,,,,0x00001000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="54" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="12" cpuset="0x00001000,,,,,,0x00001000" complete_cpuset="0x00001000,,,,,,0x00001000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="53">
            <object type="PU" os_index="12" cpuset="0x00001000" complete_cpuset="0x00001000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="51"/>
            <object type="PU" os_index="204" cpuset="0x00001000,,,,,,0x0" complete_cpuset="0x00001000,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="52"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00002000,,,,,,0x00002000" complete_cpuset="0x00002000,,,,,,0x00002000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="58" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="13" cpuset="0x00002000,,,,,,0x00002000" complete_cpuset="0x00002000,,,,,,0x00002000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="57">
            <object type="PU" os_index="13" cpuset="0x00002000" complete_cpuset="0x00002000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="55"/>
            <object type="PU" os_index="205" cpuset="0x00002000,,,,,,0x0" complete_cpuset="0x00002000,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="56"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00004000,,,,,,0x00004000" complete_cpuset="0x00004000,,,,,,0x00004000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="62" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="14" cpuset="0x00004000,,,,,,0x00004000" complete_cpuset="0x00004000,,,,,,0x00004000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="61">
            <object type="PU" os_index="14" cpuset="0x00004000" complete_cpuset="0x00004000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="59"/>
            <object type="PU" os_index="206" cpuset="0x00004000,,,,,,0x0" complete_cpuset="0x00004000,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="60"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00008000,,,,,,0x00008000" complete_cpuset="0x00008000,,,,,,0x00008000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="66" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="15" cpuset="0x00008000,,,,,,0x00008000" complete_cpuset="0x00008000,,,,,,0x00008000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="65">
            <object type="PU" os_index="15" cpuset="0x00008000" complete_cpuset="0x00008000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="63"/>
            <object type="PU" os_index="207" cpuset="0x00008000,,,,,,0x0" complete_cpuset="0x00008000,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="64"/>
          </object>
        </object>
      </object>
      <object type="L3Cache" cpuset="0x00ff0000,,,,,,0x00ff0000" complete_cpuset="0x00ff0000,,,,,,0x00ff0000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="100" cache_size="33554432" depth="3" cache_linesize="64" cache_associativity="0" cache_type="0">
        <object type="L2Cache" cpuset="0x00010000,,,,,,0x00010000" complete_cpuset="0x00010000,,,,,,0x00010000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="71" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="16" cpuset="0x00010000,,,,,,0x00010000" complete_cpuset="0x00010000,,,,,,0x00010000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="70">
            <object type="PU" os_index="16" cpuset="0x00010000" complete_cpuset="0x00010000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="68"/>
            <object type="PU" os_index="208" cpuset="0x00010000,,,,,,0x0" complete_cpuset="0x00010000,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="69"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00020000,,,,,,0x00020000" complete_cpuset="0x00020000,,,,,,0x00020000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="75" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="17" cpuset="0x00020000,,,,,,0x00020000" complete_cpuset="0x00020000,,,,,,0x00020000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="74">
            <object type="PU" os_index="17" cpuset="0x00020000" complete_cpuset="0x00020000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="72"/>
            <object type="PU" os_index="209" cpuset="0x00020000,,,,,,0x0" complete_cpuset="0x00020000,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="73"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00040000,,,,,,0x00040000" complete_cpuset="0x00040000,,,,,,0x00040000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="79" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="18" cpuset="0x00040000,,,,,,0x00040000" complete_cpuset="0x00040000,,,,,,0x00040000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="78">
            <object type="PU" os_index="18" cpuset="0x00040000" complete_cpuset="0x00040000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="76"/>
            <object type="PU" os_index="210" cpuset="0x00040000,,,,,,0x0" complete_cpuset="0x00040000,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="77"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00080000,,,,,,0x00080000" complete_cpuset="0x00080000,,,,,,0x00080000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="83" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="19" cpuset="0x00080000,,,,,,0x00080000" complete_cpuset="0x00080000,,,,,,0x00080000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="82">
            <object type="PU" os_index="19" cpuset="0x00080000" complete_cpuset="0x00080000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="80"/>
            <object type="PU" os_index="211" cpuset="0x00080000,,,,,,0x0" complete_cpuset="0x00080000,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="81"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00100000,,,,,,0x00100000" complete_cpuset="0x00100000,,,,,,0x00100000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="87" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="20" cpuset="0x00100000,,,,,,0x00100000" complete_cpuset="0x00100000,,,,,,0x00100000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="86">
            <object type="PU" os_index="20" cpuset="0x00100000" complete_cpuset="0x00100000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="84"/>
            <object type="PU" os_index="212" cpuset="0x00100000,,,,,,0x0" complete_cpuset="0x00100000,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="85"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00200000,,,,,,0x00200000" complete_cpuset="0x00200000,,,,,,0x00200000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="91" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="21" cpuset="0x00200000,,,,,,0x00200000" complete_cpuset="0x00200000,,,,,,0x00200000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="90">
            <object type="PU" os_index="21" cpuset="0x00200000" complete_cpuset="0x00200000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="88"/>
            <object type="PU" os_index="213" cpuset="0x00200000,,,,,,0x0" complete_cpuset="0x00200000,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="89"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00400000,,,,,,0x00400000" complete_cpuset="0x00400000,,,,,,0x00400000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="95" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="22" cpuset="0x00400000,,,,,,0x00400000" complete_cpuset="0x00400000,,,,,,0x00400000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="94">
            <object type="PU" os_index="22" cpuset="0x00400000" complete_cpuset="0x00400000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="92"/>
            <object type="PU" os_index="214" cpuset="0x00400000,,,,,,0x0" complete_cpuset="0x00400000,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="93"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00800000,,,,,,0x00800000" complete_cpuset="0x00800000,,,,,,0x00800000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="99" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="23" cpuset="0x00800000,,,,,,0x00800000" complete_cpuset="0x00800000,,,,,,0x00800000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="98">
            <object type="PU" os_index="23" cpuset="0x00800000" complete_cpuset="0x00800000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="96"/>
            <object type="PU" os_index="215" cpuset="0x00800000,,,,,,0x0" complete_cpuset="0x00800000,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="97"/>
          </object>
        </object>
      </object>
      <object type="L3Cache" cpuset="0xff000000,,,,,,0xff000000" complete_cpuset="0xff000000,,,,,,0xff000000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="133" cache_size="33554432" depth="3" cache_linesize="64" cache_associativity="0" cache_type="0">
        <object type="L2Cache" cpuset="0x01000000,,,,,,0x01000000" complete_cpuset="0x01000000,,,,,,0x01000000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="104" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="24" cpuset="0x01000000,,,,,,0x01000000" complete_cpuset="0x01000000,,,,,,0x01000000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="103">
            <object type="PU" os_index="24" cpuset="0x01000000" complete_cpuset="0x01000000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="101"/>
            <object type="PU" os_index="216" cpuset="0x01000000,,,,,,0x0" complete_cpuset="0x01000000,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="102"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x02000000,,,,,,0x02000000" complete_cpuset="0x02000000,,,,,,0x02000000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="108" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="25" cpuset="0x02000000,,,,,,0x02000000" complete_cpuset="0x02000000,,,,,,0x02000000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="107">
            <object type="PU" os_index="25" cpuset="0x02000000" complete_cpuset="0x02000000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="105"/>
            <object type="PU" os_index="217" cpuset="0x02000000,,,,,,0x0" complete_cpuset="0x02000000,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="106"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x04000000,,,,,,0x04000000" complete_cpuset="0x04000000,,,,,,0x04000000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="112" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="26" cpuset="0x04000000,,,,,,0x04000000" complete_cpuset="0x04000000,,,,,,0x04000000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="111">
            <object type="PU" os_index="26" cpuset="0x04000000" complete_cpuset="0x04000000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="109"/>
            <object type="PU" os_index="218" cpuset="0x04000000,,,,,,0x0" complete_cpuset="0x04000000,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="110"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x08000000,,,,,,0x08000000" complete_cpuset="0x08000000,,,,,,0x08000000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="116" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="27" cpuset="0x08000000,,,,,,0x08000000" complete_cpuset="0x08000000,,,,,,0x08000000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="115">
            <object type="PU" os_index="27" cpuset="0x08000000" complete_cpuset="0x08000000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="113"/>
            <object type="PU" os_index="219" cpuset="0x08000000,,,,,,0x0" complete_cpuset="0x08000000,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="114"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x10000000,,,,,,0x10000000" complete_cpuset="0x10000000,,,,,,0x10000000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="120" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="28" cpuset="0x10000000,,,,,,0x10000000" complete_cpuset="0x10000000,,,,,,0x10000000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="119">
            <object type="PU" os_index="28" cpuset="0x10000000" complete_cpuset="0x10000000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="117"/>
            <object type="PU" os_index="220" cpuset="0x10000000,,,,,,0x0" complete_cpuset="0x10000000,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="118"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x20000000,,,,,,0x20000000" complete_cpuset="0x20000000,,,,,,0x20000000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="124" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="29" cpuset="0x20000000,,,,,,0x20000000" complete_cpuset="0x20000000,,,,,,0x20000000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="123">
            <object type="PU" os_index="29" cpuset="0x20000000" complete_cpuset="0x20000000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="121"/>
            <object type="PU" os_index="221" cpuset="0x20000000,,,,,,0x0" complete_cpuset="0x20000000,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="122"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x40000000,,,,,,0x40000000" complete_cpuset="0x40000000,,,,,,0x40000000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="128" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="30" cpuset="0x40000000,,,,,,0x40000000" complete_cpuset="0x40000000,,,,,,0x40000000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="127">
            <object type="PU" os_index="30" cpuset="0x40000000" complete_cpuset="0x40000000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="125"/>
            <object type="PU" os_index="222" cpuset="0x40000000,,,,,,0x0" complete_cpuset="0x40000000,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="126"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x80000000,,,,,,0x80000000" complete_cpuset="0x80000000,,,,,,0x80000000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="132" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="31" cpuset="0x80000000,,,,,,0x80000000" complete_cpuset="0x80000000,,,,,,0x80000000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="131">
            <object type="PU" os_index="31" cpuset="0x80000000" complete_cpuset="0x80000000" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="129"/>
            <object type="PU" os_index="223" cpuset="0x80000000,,,,,,0x0" complete_cpuset="0x80000000,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="130"/>
          </object>
        </object>
      </object>
      <object type="L3Cache" cpuset="0x000000ff,,,,,,0x000000ff,0x0" complete_cpuset="0x000000ff,,,,,,0x000000ff,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="166" cache_size="33554432" depth="3" cache_linesize="64" cache_associativity="0" cache_type="0">
        <object type="L2Cache" cpuset="0x00000001,,,,,,0x00000001,0x0" complete_cpuset="0x00000001,,,,,,0x00000001,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="137" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="32" cpuset="0x00000001,,,,,,0x00000001,0x0" complete_cpuset="0x00000001,,,,,,0x00000001,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="136">
            <object type="PU" os_index="32" cpuset="0x00000001,0x0" complete_cpuset="0x00000001,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="134"/>
            <object type="PU" os_index="224" cpuset="0x00000001,,,,,,,0x0" complete_cpuset="0x00000001,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="135"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000002,,,,,,0x00000002,0x0" complete_cpuset="0x00000002,,,,,,0x00000002,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="141" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="33" cpuset="0x00000002,,,,,,0x00000002,0x0" complete_cpuset="0x00000002,,,,,,0x00000002,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="140">
            <object type="PU" os_index="33" cpuset="0x00000002,0x0" complete_cpuset="0x00000002,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="138"/>
            <object type="PU" os_index="225" cpuset="0x00000002,,,,,,,0x0" complete_cpuset="0x00000002,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="139"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000004,,,,,,0x00000004,0x0" complete_cpuset="0x00000004,,,,,,0x00000004,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="145" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="34" cpuset="0x00000004,,,,,,0x00000004,0x0" complete_cpuset="0x00000004,,,,,,0x00000004,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="144">
            <object type="PU" os_index="34" cpuset="0x00000004,0x0" complete_cpuset="0x00000004,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="142"/>
            <object type="PU" os_index="226" cpuset="0x00000004,,,,,,,0x0" complete_cpuset="0x00000004,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="143"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000008,,,,,,0x00000008,0x0" complete_cpuset="0x00000008,,,,,,0x00000008,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="149" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="35" cpuset="0x00000008,,,,,,0x00000008,0x0" complete_cpuset="0x00000008,,,,,,0x00000008,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="148">
            <object type="PU" os_index="35" cpuset="0x00000008,0x0" complete_cpuset="0x00000008,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="146"/>
            <object type="PU" os_index="227" cpuset="0x00000008,,,,,,,0x0" complete_cpuset="0x00000008,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="147"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000010,,,,,,0x00000010,0x0" complete_cpuset="0x00000010,,,,,,0x00000010,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="153" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="36" cpuset="0x00000010,,,,,,0x00000010,0x0" complete_cpuset="0x00000010,,,,,,0x00000010,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="152">
            <object type="PU" os_index="36" cpuset="0x00000010,0x0" complete_cpuset="0x00000010,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="150"/>
            <object type="PU" os_index="228" cpuset="0x00000010,,,,,,,0x0" complete_cpuset="0x00000010,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="151"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000020,,,,,,0x00000020,0x0" complete_cpuset="0x00000020,,,,,,0x00000020,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="157" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="37" cpuset="0x00000020,,,,,,0x00000020,0x0" complete_cpuset="0x00000020,,,,,,0x00000020,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="156">
            <object type="PU" os_index="37" cpuset="0x00000020,0x0" complete_cpuset="0x00000020,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="154"/>
            <object type="PU" os_index="229" cpuset="0x00000020,,,,,,,0x0" complete_cpuset="0x00000020,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="155"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000040,,,,,,0x00000040,0x0" complete_cpuset="0x00000040,,,,,,0x00000040,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="161" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="38" cpuset="0x00000040,,,,,,0x00000040,0x0" complete_cpuset="0x00000040,,,,,,0x00000040,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="160">
            <object type="PU" os_index="38" cpuset="0x00000040,0x0" complete_cpuset="0x00000040,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="158"/>
            <object type="PU" os_index="230" cpuset="0x00000040,,,,,,,0x0" complete_cpuset="0x00000040,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="159"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000080,,,,,,0x00000080,0x0" complete_cpuset="0x00000080,,,,,,0x00000080,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="165" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="39" cpuset="0x00000080,,,,,,0x00000080,0x0" complete_cpuset="0x00000080,,,,,,0x00000080,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="164">
            <object type="PU" os_index="39" cpuset="0x00000080,0x0" complete_cpuset="0x00000080,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="162"/>
            <object type="PU" os_index="231" cpuset="0x00000080,,,,,,,0x0" complete_cpuset="0x00000080,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="163"/>
          </object>
        </object>
      </object>
      <object type="L3Cache" cpuset="0x0000ff00,,,,,,0x0000ff00,0x0" complete_cpuset="0x0000ff00,,,,,,0x0000ff00,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="199" cache_size="33554432" depth="3" cache_linesize="64" cache_associativity="0" cache_type="0">
        <object type="L2Cache" cpuset="0x00000100,,,,,,0x00000100,0x0" complete_cpuset="0x00000100,,,,,,0x00000100,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="170" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="40" cpuset="0x00000100,,,,,,0x00000100,0x0" complete_cpuset="0x00000100,,,,,,0x00000100,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="169">
            <object type="PU" os_index="40" cpuset="0x00000100,0x0" complete_cpuset="0x00000100,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="167"/>
            <object type="PU" os_index="232" cpuset="0x00000100,,,,,,,0x0" complete_cpuset="0x00000100,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="168"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000200,,,,,,0x00000200,0x0" complete_cpuset="0x00000200,,,,,,0x00000200,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="174" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="41" cpuset="0x00000200,,,,,,0x00000200,0x0" complete_cpuset="0x00000200,,,,,,0x00000200,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="173">
            <object type="PU" os_index="41" cpuset="0x00000200,0x0" complete_cpuset="0x00000200,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="171"/>
            <object type="PU" os_index="233" cpuset="0x00000200,,,,,,,0x0" complete_cpuset="0x00000200,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="172"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000400,,,,,,0x00000400,0x0" complete_cpuset="0x00000400,,,,,,0x00000400,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="178" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="42" cpuset="0x00000400,,,,,,0x00000400,0x0" complete_cpuset="0x00000400,,,,,,0x00000400,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="177">
            <object type="PU" os_index="42" cpuset="0x00000400,0x0" complete_cpuset="0x00000400,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="175"/>
            <object type="PU" os_index="234" cpuset="0x00000400,,,,,,,0x0" complete_cpuset="0x00000400,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="176"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000800,,,,,,0x00000800,0x0" complete_cpuset="0x00000800,,,,,,0x00000800,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="182" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="43" cpuset="0x00000800,,,,,,0x00000800,0x0" complete_cpuset="0x00000800,,,,,,0x00000800,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="181">
            <object type="PU" os_index="43" cpuset="0x00000800,0x0" complete_cpuset="0x00000800,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="179"/>
            <object type="PU" os_index="235" cpuset="0x00000800,,,,,,,0x0" complete_cpuset="0x00000800,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="180"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00001000,,,,,,0x00001000,0x0" complete_cpuset="0x00001000,,,,,,0x00001000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="186" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="44" cpuset="0x00001000,,,,,,0x00001000,0x0" complete_cpuset="0x00001000,,,,,,0x00001000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="185">
            <object type="PU" os_index="44" cpuset="0x00001000,0x0" complete_cpuset="0x00001000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="183"/>
            <object type="PU" os_index="236" cpuset="0x00001000,,,,,,,0x0" complete_cpuset="0x00001000,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="184"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00002000,,,,,,0x00002000,0x0" complete_cpuset="0x00002000,,,,,,0x00002000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="190" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="45" cpuset="0x00002000,,,,,,0x00002000,0x0" complete_cpuset="0x00002000,,,,,,0x00002000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="189">
            <object type="PU" os_index="45" cpuset="0x00002000,0x0" complete_cpuset="0x00002000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="187"/>
            <object type="PU" os_index="237" cpuset="0x00002000,,,,,,,0x0" complete_cpuset="0x00002000,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="188"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00004000,,,,,,0x00004000,0x0" complete_cpuset="0x00004000,,,,,,0x00004000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="194" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="46" cpuset="0x00004000,,,,,,0x00004000,0x0" complete_cpuset="0x00004000,,,,,,0x00004000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="193">
            <object type="PU" os_index="46" cpuset="0x00004000,0x0" complete_cpuset="0x00004000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="191"/>
            <object type="PU" os_index="238" cpuset="0x00004000,,,,,,,0x0" complete_cpuset="0x00004000,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="192"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00008000,,,,,,0x00008000,0x0" complete_cpuset="0x00008000,,,,,,0x00008000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="198" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="47" cpuset="0x00008000,,,,,,0x00008000,0x0" complete_cpuset="0x00008000,,,,,,0x00008000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="197">
            <object type="PU" os_index="47" cpuset="0x00008000,0x0" complete_cpuset="0x00008000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="195"/>
            <object type="PU" os_index="239" cpuset="0x00008000,,,,,,,0x0" complete_cpuset="0x00008000,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="196"/>
          </object>
        </object>
      </object>
      <object type="L3Cache" cpuset="0x00ff0000,,,,,,0x00ff0000,0x0" complete_cpuset="0x00ff0000,,,,,,0x00ff0000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="232" cache_size="33554432" depth="3" cache_linesize="64" cache_associativity="0" cache_type="0">
        <object type="L2Cache" cpuset="0x00010000,,,,,,0x00010000,0x0" complete_cpuset="0x00010000,,,,,,0x00010000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="203" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="48" cpuset="0x00010000,,,,,,0x00010000,0x0" complete_cpuset="0x00010000,,,,,,0x00010000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="202">
            <object type="PU" os_index="48" cpuset="0x00010000,0x0" complete_cpuset="0x00010000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="200"/>
            <object type="PU" os_index="240" cpuset="0x00010000,,,,,,,0x0" complete_cpuset="0x00010000,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="201"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00020000,,,,,,0x00020000,0x0" complete_cpuset="0x00020000,,,,,,0x00020000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="207" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="49" cpuset="0x00020000,,,,,,0x00020000,0x0" complete_cpuset="0x00020000,,,,,,0x00020000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="206">
            <object type="PU" os_index="49" cpuset="0x00020000,0x0" complete_cpuset="0x00020000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="204"/>
            <object type="PU" os_index="241" cpuset="0x00020000,,,,,,,0x0" complete_cpuset="0x00020000,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="205"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00040000,,,,,,0x00040000,0x0" complete_cpuset="0x00040000,,,,,,0x00040000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="211" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="50" cpuset="0x00040000,,,,,,0x00040000,0x0" complete_cpuset="0x00040000,,,,,,0x00040000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="210">
            <object type="PU" os_index="50" cpuset="0x00040000,0x0" complete_cpuset="0x00040000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="208"/>
            <object type="PU" os_index="242" cpuset="0x00040000,,,,,,,0x0" complete_cpuset="0x00040000,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="209"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00080000,,,,,,0x00080000,0x0" complete_cpuset="0x00080000,,,,,,0x00080000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="215" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="51" cpuset="0x00080000,,,,,,0x00080000,0x0" complete_cpuset="0x00080000,,,,,,0x00080000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="214">
            <object type="PU" os_index="51" cpuset="0x00080000,0x0" complete_cpuset="0x00080000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="212"/>
            <object type="PU" os_index="243" cpuset="0x00080000,,,,,,,0x0" complete_cpuset="0x00080000,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="213"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00100000,,,,,,0x00100000,0x0" complete_cpuset="0x00100000,,,,,,0x00100000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="219" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="52" cpuset="0x00100000,,,,,,0x00100000,0x0" complete_cpuset="0x00100000,,,,,,0x00100000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="218">
            <object type="PU" os_index="52" cpuset="0x00100000,0x0" complete_cpuset="0x00100000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="216"/>
            <object type="PU" os_index="244" cpuset="0x00100000,,,,,,,0x0" complete_cpuset="0x00100000,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="217"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00200000,,,,,,0x00200000,0x0" complete_cpuset="0x00200000,,,,,,0x00200000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="223" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="53" cpuset="0x00200000,,,,,,0x00200000,0x0" complete_cpuset="0x00200000,,,,,,0x00200000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="222">
            <object type="PU" os_index="53" cpuset="0x00200000,0x0" complete_cpuset="0x00200000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="220"/>
            <object type="PU" os_index="245" cpuset="0x00200000,,,,,,,0x0" complete_cpuset="0x00200000,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="221"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00400000,,,,,,0x00400000,0x0" complete_cpuset="0x00400000,,,,,,0x00400000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="227" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="54" cpuset="0x00400000,,,,,,0x00400000,0x0" complete_cpuset="0x00400000,,,,,,0x00400000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="226">
            <object type="PU" os_index="54" cpuset="0x00400000,0x0" complete_cpuset="0x00400000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="224"/>
            <object type="PU" os_index="246" cpuset="0x00400000,,,,,,,0x0" complete_cpuset="0x00400000,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="225"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00800000,,,,,,0x00800000,0x0" complete_cpuset="0x00800000,,,,,,0x00800000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="231" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="55" cpuset="0x00800000,,,,,,0x00800000,0x0" complete_cpuset="0x00800000,,,,,,0x00800000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="230">
            <object type="PU" os_index="55" cpuset="0x00800000,0x0" complete_cpuset="0x00800000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="228"/>
            <object type="PU" os_index="247" cpuset="0x00800000,,,,,,,0x0" complete_cpuset="0x00800000,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="229"/>
          </object>
        </object>
      </object>
      <object type="L3Cache" cpuset="0xff000000,,,,,,0xff000000,0x0" complete_cpuset="0xff000000,,,,,,0xff000000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="265" cache_size="33554432" depth="3" cache_linesize="64" cache_associativity="0" cache_type="0">
        <object type="L2Cache" cpuset="0x01000000,,,,,,0x01000000,0x0" complete_cpuset="0x01000000,,,,,,0x01000000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="236" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="56" cpuset="0x01000000,,,,,,0x01000000,0x0" complete_cpuset="0x01000000,,,,,,0x01000000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="235">
            <object type="PU" os_index="56" cpuset="0x01000000,0x0" complete_cpuset="0x01000000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="233"/>
            <object type="PU" os_index="248" cpuset="0x01000000,,,,,,,0x0" complete_cpuset="0x01000000,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="234"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x02000000,,,,,,0x02000000,0x0" complete_cpuset="0x02000000,,,,,,0x02000000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="240" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="57" cpuset="0x02000000,,,,,,0x02000000,0x0" complete_cpuset="0x02000000,,,,,,0x02000000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="239">
            <object type="PU" os_index="57" cpuset="0x02000000,0x0" complete_cpuset="0x02000000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="237"/>
            <object type="PU" os_index="249" cpuset="0x02000000,,,,,,,0x0" complete_cpuset="0x02000000,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="238"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x04000000,,,,,,0x04000000,0x0" complete_cpuset="0x04000000,,,,,,0x04000000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="244" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="58" cpuset="0x04000000,,,,,,0x04000000,0x0" complete_cpuset="0x04000000,,,,,,0x04000000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="243">
            <object type="PU" os_index="58" cpuset="0x04000000,0x0" complete_cpuset="0x04000000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="241"/>
            <object type="PU" os_index="250" cpuset="0x04000000,,,,,,,0x0" complete_cpuset="0x04000000,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="242"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x08000000,,,,,,0x08000000,0x0" complete_cpuset="0x08000000,,,,,,0x08000000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="248" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="59" cpuset="0x08000000,,,,,,0x08000000,0x0" complete_cpuset="0x08000000,,,,,,0x08000000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="247">
            <object type="PU" os_index="59" cpuset="0x08000000,0x0" complete_cpuset="0x08000000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="245"/>
            <object type="PU" os_index="251" cpuset="0x08000000,,,,,,,0x0" complete_cpuset="0x08000000,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="246"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x10000000,,,,,,0x10000000,0x0" complete_cpuset="0x10000000,,,,,,0x10000000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="252" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="60" cpuset="0x10000000,,,,,,0x10000000,0x0" complete_cpuset="0x10000000,,,,,,0x10000000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="251">
            <object type="PU" os_index="60" cpuset="0x10000000,0x0" complete_cpuset="0x10000000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="249"/>
            <object type="PU" os_index="252" cpuset="0x10000000,,,,,,,0x0" complete_cpuset="0x10000000,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="250"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x20000000,,,,,,0x20000000,0x0" complete_cpuset="0x20000000,,,,,,0x20000000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="256" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="61" cpuset="0x20000000,,,,,,0x20000000,0x0" complete_cpuset="0x20000000,,,,,,0x20000000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="255">
            <object type="PU" os_index="61" cpuset="0x20000000,0x0" complete_cpuset="0x20000000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="253"/>
            <object type="PU" os_index="253" cpuset="0x20000000,,,,,,,0x0" complete_cpuset="0x20000000,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="254"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x40000000,,,,,,0x40000000,0x0" complete_cpuset="0x40000000,,,,,,0x40000000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="260" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="62" cpuset="0x40000000,,,,,,0x40000000,0x0" complete_cpuset="0x40000000,,,,,,0x40000000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="259">
            <object type="PU" os_index="62" cpuset="0x40000000,0x0" complete_cpuset="0x40000000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="257"/>
            <object type="PU" os_index="254" cpuset="0x40000000,,,,,,,0x0" complete_cpuset="0x40000000,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="258"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x80000000,,,,,,0x80000000,0x0" complete_cpuset="0x80000000,,,,,,0x80000000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="264" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="63" cpuset="0x80000000,,,,,,0x80000000,0x0" complete_cpuset="0x80000000,,,,,,0x80000000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="263">
            <object type="PU" os_index="63" cpuset="0x80000000,0x0" complete_cpuset="0x80000000,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="261"/>
            <object type="PU" os_index="255" cpuset="0x80000000,,,,,,,0x0" complete_cpuset="0x80000000,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="262"/>
          </object>
        </object>
      </object>
      <object type="L3Cache" cpuset="0x000000ff,,,,,,0x000000ff,,0x0" complete_cpuset="0x000000ff,,,,,,0x000000ff,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="298" cache_size="33554432" depth="3" cache_linesize="64" cache_associativity="0" cache_type="0">
        <object type="L2Cache" cpuset="0x00000001,,,,,,0x00000001,,0x0" complete_cpuset="0x00000001,,,,,,0x00000001,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="269" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="64" cpuset="0x00000001,,,,,,0x00000001,,0x0" complete_cpuset="0x00000001,,,,,,0x00000001,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="268">
            <object type="PU" os_index="64" cpuset="0x00000001,,0x0" complete_cpuset="0x00000001,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="266"/>
            <object type="PU" os_index="256" cpuset="0x00000001,,,,,,,,0x0" complete_cpuset="0x00000001,,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="267"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000002,,,,,,0x00000002,,0x0" complete_cpuset="0x00000002,,,,,,0x00000002,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="273" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="65" cpuset="0x00000002,,,,,,0x00000002,,0x0" complete_cpuset="0x00000002,,,,,,0x00000002,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="272">
            <object type="PU" os_index="65" cpuset="0x00000002,,0x0" complete_cpuset="0x00000002,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="270"/>
            <object type="PU" os_index="257" cpuset="0x00000002,,,,,,,,0x0" complete_cpuset="0x00000002,,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="271"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000004,,,,,,0x00000004,,0x0" complete_cpuset="0x00000004,,,,,,0x00000004,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="277" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="66" cpuset="0x00000004,,,,,,0x00000004,,0x0" complete_cpuset="0x00000004,,,,,,0x00000004,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="276">
            <object type="PU" os_index="66" cpuset="0x00000004,,0x0" complete_cpuset="0x00000004,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="274"/>
            <object type="PU" os_index="258" cpuset="0x00000004,,,,,,,,0x0" complete_cpuset="0x00000004,,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="275"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000008,,,,,,0x00000008,,0x0" complete_cpuset="0x00000008,,,,,,0x00000008,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="281" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="67" cpuset="0x00000008,,,,,,0x00000008,,0x0" complete_cpuset="0x00000008,,,,,,0x00000008,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="280">
            <object type="PU" os_index="67" cpuset="0x00000008,,0x0" complete_cpuset="0x00000008,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="278"/>
            <object type="PU" os_index="259" cpuset="0x00000008,,,,,,,,0x0" complete_cpuset="0x00000008,,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="279"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000010,,,,,,0x00000010,,0x0" complete_cpuset="0x00000010,,,,,,0x00000010,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="285" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="68" cpuset="0x00000010,,,,,,0x00000010,,0x0" complete_cpuset="0x00000010,,,,,,0x00000010,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="284">
            <object type="PU" os_index="68" cpuset="0x00000010,,0x0" complete_cpuset="0x00000010,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="282"/>
            <object type="PU" os_index="260" cpuset="0x00000010,,,,,,,,0x0" complete_cpuset="0x00000010,,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="283"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000020,,,,,,0x00000020,,0x0" complete_cpuset="0x00000020,,,,,,0x00000020,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="289" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="69" cpuset="0x00000020,,,,,,0x00000020,,0x0" complete_cpuset="0x00000020,,,,,,0x00000020,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="288">
            <object type="PU" os_index="69" cpuset="0x00000020,,0x0" complete_cpuset="0x00000020,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="286"/>
            <object type="PU" os_index="261" cpuset="0x00000020,,,,,,,,0x0" complete_cpuset="0x00000020,,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="287"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000040,,,,,,0x00000040,,0x0" complete_cpuset="0x00000040,,,,,,0x00000040,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="293" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="70" cpuset="0x00000040,,,,,,0x00000040,,0x0" complete_cpuset="0x00000040,,,,,,0x00000040,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="292">
            <object type="PU" os_index="70" cpuset="0x00000040,,0x0" complete_cpuset="0x00000040,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="290"/>
            <object type="PU" os_index="262" cpuset="0x00000040,,,,,,,,0x0" complete_cpuset="0x00000040,,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="291"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000080,,,,,,0x00000080,,0x0" complete_cpuset="0x00000080,,,,,,0x00000080,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="297" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="71" cpuset="0x00000080,,,,,,0x00000080,,0x0" complete_cpuset="0x00000080,,,,,,0x00000080,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="296">
            <object type="PU" os_index="71" cpuset="0x00000080,,0x0" complete_cpuset="0x00000080,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="294"/>
            <object type="PU" os_index="263" cpuset="0x00000080,,,,,,,,0x0" complete_cpuset="0x00000080,,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="295"/>
          </object>
        </object>
      </object>
      <object type="L3Cache" cpuset="0x0000ff00,,,,,,0x0000ff00,,0x0" complete_cpuset="0x0000ff00,,,,,,0x0000ff00,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="331" cache_size="33554432" depth="3" cache_linesize="64" cache_associativity="0" cache_type="0">
        <object type="L2Cache" cpuset="0x00000100,,,,,,0x00000100,,0x0" complete_cpuset="0x00000100,,,,,,0x00000100,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="302" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="72" cpuset="0x00000100,,,,,,0x00000100,,0x0" complete_cpuset="0x00000100,,,,,,0x00000100,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="301">
            <object type="PU" os_index="72" cpuset="0x00000100,,0x0" complete_cpuset="0x00000100,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="299"/>
            <object type="PU" os_index="264" cpuset="0x00000100,,,,,,,,0x0" complete_cpuset="0x00000100,,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="300"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000200,,,,,,0x00000200,,0x0" complete_cpuset="0x00000200,,,,,,0x00000200,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="306" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="73" cpuset="0x00000200,,,,,,0x00000200,,0x0" complete_cpuset="0x00000200,,,,,,0x00000200,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="305">
            <object type="PU" os_index="73" cpuset="0x00000200,,0x0" complete_cpuset="0x00000200,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="303"/>
            <object type="PU" os_index="265" cpuset="0x00000200,,,,,,,,0x0" complete_cpuset="0x00000200,,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="304"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000400,,,,,,0x00000400,,0x0" complete_cpuset="0x00000400,,,,,,0x00000400,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="310" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="74" cpuset="0x00000400,,,,,,0x00000400,,0x0" complete_cpuset="0x00000400,,,,,,0x00000400,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="309">
            <object type="PU" os_index="74" cpuset="0x00000400,,0x0" complete_cpuset="0x00000400,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="307"/>
            <object type="PU" os_index="266" cpuset="0x00000400,,,,,,,,0x0" complete_cpuset="0x00000400,,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="308"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000800,,,,,,0x00000800,,0x0" complete_cpuset="0x00000800,,,,,,0x00000800,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="314" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="75" cpuset="0x00000800,,,,,,0x00000800,,0x0" complete_cpuset="0x00000800,,,,,,0x00000800,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="313">
            <object type="PU" os_index="75" cpuset="0x00000800,,0x0" complete_cpuset="0x00000800,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="311"/>
            <object type="PU" os_index="267" cpuset="0x00000800,,,,,,,,0x0" complete_cpuset="0x00000800,,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="312"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00001000,,,,,,0x00001000,,0x0" complete_cpuset="0x00001000,,,,,,0x00001000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="318" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="76" cpuset="0x00001000,,,,,,0x00001000,,0x0" complete_cpuset="0x00001000,,,,,,0x00001000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="317">
            <object type="PU" os_index="76" cpuset="0x00001000,,0x0" complete_cpuset="0x00001000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="315"/>
            <object type="PU" os_index="268" cpuset="0x00001000,,,,,,,,0x0" complete_cpuset="0x00001000,,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="316"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00002000,,,,,,0x00002000,,0x0" complete_cpuset="0x00002000,,,,,,0x00002000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="322" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="77" cpuset="0x00002000,,,,,,0x00002000,,0x0" complete_cpuset="0x00002000,,,,,,0x00002000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="321">
            <object type="PU" os_index="77" cpuset="0x00002000,,0x0" complete_cpuset="0x00002000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="319"/>
            <object type="PU" os_index="269" cpuset="0x00002000,,,,,,,,0x0" complete_cpuset="0x00002000,,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="320"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00004000,,,,,,0x00004000,,0x0" complete_cpuset="0x00004000,,,,,,0x00004000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="326" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="78" cpuset="0x00004000,,,,,,0x00004000,,0x0" complete_cpuset="0x00004000,,,,,,0x00004000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="325">
            <object type="PU" os_index="78" cpuset="0x00004000,,0x0" complete_cpuset="0x00004000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="323"/>
            <object type="PU" os_index="270" cpuset="0x00004000,,,,,,,,0x0" complete_cpuset="0x00004000,,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="324"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00008000,,,,,,0x00008000,,0x0" complete_cpuset="0x00008000,,,,,,0x00008000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="330" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="79" cpuset="0x00008000,,,,,,0x00008000,,0x0" complete_cpuset="0x00008000,,,,,,0x00008000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="329">
            <object type="PU" os_index="79" cpuset="0x00008000,,0x0" complete_cpuset="0x00008000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="327"/>
            <object type="PU" os_index="271" cpuset="0x00008000,,,,,,,,0x0" complete_cpuset="0x00008000,,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="328"/>
          </object>
        </object>
      </object>
      <object type="L3Cache" cpuset="0x00ff0000,,,,,,0x00ff0000,,0x0" complete_cpuset="0x00ff0000,,,,,,0x00ff0000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="364" cache_size="33554432" depth="3" cache_linesize="64" cache_associativity="0" cache_type="0">
        <object type="L2Cache" cpuset="0x00010000,,,,,,0x00010000,,0x0" complete_cpuset="0x00010000,,,,,,0x00010000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="335" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="80" cpuset="0x00010000,,,,,,0x00010000,,0x0" complete_cpuset="0x00010000,,,,,,0x00010000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="334">
            <object type="PU" os_index="80" cpuset="0x00010000,,0x0" complete_cpuset="0x00010000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="332"/>
            <object type="PU" os_index="272" cpuset="0x00010000,,,,,,,,0x0" complete_cpuset="0x00010000,,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="333"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00020000,,,,,,0x00020000,,0x0" complete_cpuset="0x00020000,,,,,,0x00020000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="339" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="81" cpuset="0x00020000,,,,,,0x00020000,,0x0" complete_cpuset="0x00020000,,,,,,0x00020000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="338">
            <object type="PU" os_index="81" cpuset="0x00020000,,0x0" complete_cpuset="0x00020000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="336"/>
            <object type="PU" os_index="273" cpuset="0x00020000,,,,,,,,0x0" complete_cpuset="0x00020000,,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="337"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00040000,,,,,,0x00040000,,0x0" complete_cpuset="0x00040000,,,,,,0x00040000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="343" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="82" cpuset="0x00040000,,,,,,0x00040000,,0x0" complete_cpuset="0x00040000,,,,,,0x00040000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="342">
            <object type="PU" os_index="82" cpuset="0x00040000,,0x0" complete_cpuset="0x00040000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="340"/>
            <object type="PU" os_index="274" cpuset="0x00040000,,,,,,,,0x0" complete_cpuset="0x00040000,,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="341"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00080000,,,,,,0x00080000,,0x0" complete_cpuset="0x00080000,,,,,,0x00080000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="347" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="83" cpuset="0x00080000,,,,,,0x00080000,,0x0" complete_cpuset="0x00080000,,,,,,0x00080000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="346">
            <object type="PU" os_index="83" cpuset="0x00080000,,0x0" complete_cpuset="0x00080000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="344"/>
            <object type="PU" os_index="275" cpuset="0x00080000,,,,,,,,0x0" complete_cpuset="0x00080000,,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="345"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00100000,,,,,,0x00100000,,0x0" complete_cpuset="0x00100000,,,,,,0x00100000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="351" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="84" cpuset="0x00100000,,,,,,0x00100000,,0x0" complete_cpuset="0x00100000,,,,,,0x00100000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="350">
            <object type="PU" os_index="84" cpuset="0x00100000,,0x0" complete_cpuset="0x00100000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="348"/>
            <object type="PU" os_index="276" cpuset="0x00100000,,,,,,,,0x0" complete_cpuset="0x00100000,,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="349"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00200000,,,,,,0x00200000,,0x0" complete_cpuset="0x00200000,,,,,,0x00200000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="355" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="85" cpuset="0x00200000,,,,,,0x00200000,,0x0" complete_cpuset="0x00200000,,,,,,0x00200000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="354">
            <object type="PU" os_index="85" cpuset="0x00200000,,0x0" complete_cpuset="0x00200000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="352"/>
            <object type="PU" os_index="277" cpuset="0x00200000,,,,,,,,0x0" complete_cpuset="0x00200000,,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="353"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00400000,,,,,,0x00400000,,0x0" complete_cpuset="0x00400000,,,,,,0x00400000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="359" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="86" cpuset="0x00400000,,,,,,0x00400000,,0x0" complete_cpuset="0x00400000,,,,,,0x00400000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="358">
            <object type="PU" os_index="86" cpuset="0x00400000,,0x0" complete_cpuset="0x00400000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="356"/>
            <object type="PU" os_index="278" cpuset="0x00400000,,,,,,,,0x0" complete_cpuset="0x00400000,,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="357"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00800000,,,,,,0x00800000,,0x0" complete_cpuset="0x00800000,,,,,,0x00800000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="363" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="87" cpuset="0x00800000,,,,,,0x00800000,,0x0" complete_cpuset="0x00800000,,,,,,0x00800000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="362">
            <object type="PU" os_index="87" cpuset="0x00800000,,0x0" complete_cpuset="0x00800000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="360"/>
            <object type="PU" os_index="279" cpuset="0x00800000,,,,,,,,0x0" complete_cpuset="0x00800000,,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="361"/>
          </object>
        </object>
      </object>
      <object type="L3Cache" cpuset="0xff000000,,,,,,0xff000000,,0x0" complete_cpuset="0xff000000,,,,,,0xff000000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="397" cache_size="33554432" depth="3" cache_linesize="64" cache_associativity="0" cache_type="0">
        <object type="L2Cache" cpuset="0x01000000,,,,,,0x01000000,,0x0" complete_cpuset="0x01000000,,,,,,0x01000000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="368" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="88" cpuset="0x01000000,,,,,,0x01000000,,0x0" complete_cpuset="0x01000000,,,,,,0x01000000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="367">
            <object type="PU" os_index="88" cpuset="0x01000000,,0x0" complete_cpuset="0x01000000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="365"/>
            <object type="PU" os_index="280" cpuset="0x01000000,,,,,,,,0x0" complete_cpuset="0x01000000,,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="366"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x02000000,,,,,,0x02000000,,0x0" complete_cpuset="0x02000000,,,,,,0x02000000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="372" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="89" cpuset="0x02000000,,,,,,0x02000000,,0x0" complete_cpuset="0x02000000,,,,,,0x02000000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="371">
            <object type="PU" os_index="89" cpuset="0x02000000,,0x0" complete_cpuset="0x02000000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="369"/>
            <object type="PU" os_index="281" cpuset="0x02000000,,,,,,,,0x0" complete_cpuset="0x02000000,,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="370"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x04000000,,,,,,0x04000000,,0x0" complete_cpuset="0x04000000,,,,,,0x04000000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="376" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="90" cpuset="0x04000000,,,,,,0x04000000,,0x0" complete_cpuset="0x04000000,,,,,,0x04000000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="375">
            <object type="PU" os_index="90" cpuset="0x04000000,,0x0" complete_cpuset="0x04000000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="373"/>
            <object type="PU" os_index="282" cpuset="0x04000000,,,,,,,,0x0" complete_cpuset="0x04000000,,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="374"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x08000000,,,,,,0x08000000,,0x0" complete_cpuset="0x08000000,,,,,,0x08000000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="380" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="91" cpuset="0x08000000,,,,,,0x08000000,,0x0" complete_cpuset="0x08000000,,,,,,0x08000000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="379">
            <object type="PU" os_index="91" cpuset="0x08000000,,0x0" complete_cpuset="0x08000000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="377"/>
            <object type="PU" os_index="283" cpuset="0x08000000,,,,,,,,0x0" complete_cpuset="0x08000000,,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="378"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x10000000,,,,,,0x10000000,,0x0" complete_cpuset="0x10000000,,,,,,0x10000000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="384" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="92" cpuset="0x10000000,,,,,,0x10000000,,0x0" complete_cpuset="0x10000000,,,,,,0x10000000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="383">
            <object type="PU" os_index="92" cpuset="0x10000000,,0x0" complete_cpuset="0x10000000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="381"/>
            <object type="PU" os_index="284" cpuset="0x10000000,,,,,,,,0x0" complete_cpuset="0x10000000,,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="382"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x20000000,,,,,,0x20000000,,0x0" complete_cpuset="0x20000000,,,,,,0x20000000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="388" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="93" cpuset="0x20000000,,,,,,0x20000000,,0x0" complete_cpuset="0x20000000,,,,,,0x20000000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="387">
            <object type="PU" os_index="93" cpuset="0x20000000,,0x0" complete_cpuset="0x20000000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="385"/>
            <object type="PU" os_index="285" cpuset="0x20000000,,,,,,,,0x0" complete_cpuset="0x20000000,,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="386"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x40000000,,,,,,0x40000000,,0x0" complete_cpuset="0x40000000,,,,,,0x40000000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="392" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="94" cpuset="0x40000000,,,,,,0x40000000,,0x0" complete_cpuset="0x40000000,,,,,,0x40000000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="391">
            <object type="PU" os_index="94" cpuset="0x40000000,,0x0" complete_cpuset="0x40000000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="389"/>
            <object type="PU" os_index="286" cpuset="0x40000000,,,,,,,,0x0" complete_cpuset="0x40000000,,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="390"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x80000000,,,,,,0x80000000,,0x0" complete_cpuset="0x80000000,,,,,,0x80000000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="396" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="95" cpuset="0x80000000,,,,,,0x80000000,,0x0" complete_cpuset="0x80000000,,,,,,0x80000000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="395">
            <object type="PU" os_index="95" cpuset="0x80000000,,0x0" complete_cpuset="0x80000000,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="393"/>
            <object type="PU" os_index="287" cpuset="0x80000000,,,,,,,,0x0" complete_cpuset="0x80000000,,,,,,,,0x0" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="394"/>
          </object>
        </object>
      </object>
    </object>
    <object type="Package" os_index="1" cpuset="0xffffffff,0xffffffff,0xffffffff,,,,0xffffffff,0xffffffff,0xffffffff,,,0x0" complete_cpuset="0xffffffff,0xffffffff,0xffffffff,,,,0xffffffff,0xffffffff,0xffffffff,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="796">
      <object type="NUMANode" os_index="1" cpuset="0xffffffff,0xffffffff,0xffffffff,,,,0xffffffff,0xffffffff,0xffffffff,,,0x0" complete_cpuset="0xffffffff,0xffffffff,0xffffffff,,,,0xffffffff,0xffffffff,0xffffffff,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="797" local_memory="824633720832">
        <page_type size="4096" count="201326592"/>
      </object>
      <object type="L3Cache" cpuset="0x000000ff,,,,,,0x000000ff,,,0x0" complete_cpuset="0x000000ff,,,,,,0x000000ff,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="432" cache_size="33554432" depth="3" cache_linesize="64" cache_associativity="0" cache_type="0">
        <object type="L2Cache" cpuset="0x00000001,,,,,,0x00000001,,,0x0" complete_cpuset="0x00000001,,,,,,0x00000001,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="403" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="96" cpuset="0x00000001,,,,,,0x00000001,,,0x0" complete_cpuset="0x00000001,,,,,,0x00000001,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="402">
            <object type="PU" os_index="96" cpuset="0x00000001,,,0x0" complete_cpuset="0x00000001,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="400"/>
            <object type="PU" os_index="288" cpuset="0x00000001,,,,,,,,,0x0" complete_cpuset="0x00000001,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="401"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000002,,,,,,0x00000002,,,0x0" complete_cpuset="0x00000002,,,,,,0x00000002,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="407" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="97" cpuset="0x00000002,,,,,,0x00000002,,,0x0" complete_cpuset="0x00000002,,,,,,0x00000002,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="406">
            <object type="PU" os_index="97" cpuset="0x00000002,,,0x0" complete_cpuset="0x00000002,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="404"/>
            <object type="PU" os_index="289" cpuset="0x00000002,,,,,,,,,0x0" complete_cpuset="0x00000002,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="405"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000004,,,,,,0x00000004,,,0x0" complete_cpuset="0x00000004,,,,,,0x00000004,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="411" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="98" cpuset="0x00000004,,,,,,0x00000004,,,0x0" complete_cpuset="0x00000004,,,,,,0x00000004,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="410">
            <object type="PU" os_index="98" cpuset="0x00000004,,,0x0" complete_cpuset="0x00000004,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="408"/>
            <object type="PU" os_index="290" cpuset="0x00000004,,,,,,,,,0x0" complete_cpuset="0x00000004,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="409"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000008,,,,,,0x00000008,,,0x0" complete_cpuset="0x00000008,,,,,,0x00000008,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="415" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="99" cpuset="0x00000008,,,,,,0x00000008,,,0x0" complete_cpuset="0x00000008,,,,,,0x00000008,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="414">
            <object type="PU" os_index="99" cpuset="0x00000008,,,0x0" complete_cpuset="0x00000008,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="412"/>
            <object type="PU" os_index="291" cpuset="0x00000008,,,,,,,,,0x0" complete_cpuset="0x00000008,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="413"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000010,,,,,,0x00000010,,,0x0" complete_cpuset="0x00000010,,,,,,0x00000010,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="419" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="100" cpuset="0x00000010,,,,,,0x00000010,,,0x0" complete_cpuset="0x00000010,,,,,,0x00000010,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="418">
            <object type="PU" os_index="100" cpuset="0x00000010,,,0x0" complete_cpuset="0x00000010,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="416"/>
            <object type="PU" os_index="292" cpuset="0x00000010,,,,,,,,,0x0" complete_cpuset="0x00000010,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="417"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000020,,,,,,0x00000020,,,0x0" complete_cpuset="0x00000020,,,,,,0x00000020,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="423" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="101" cpuset="0x00000020,,,,,,0x00000020,,,0x0" complete_cpuset="0x00000020,,,,,,0x00000020,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="422">
            <object type="PU" os_index="101" cpuset="0x00000020,,,0x0" complete_cpuset="0x00000020,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="420"/>
            <object type="PU" os_index="293" cpuset="0x00000020,,,,,,,,,0x0" complete_cpuset="0x00000020,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="421"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000040,,,,,,0x00000040,,,0x0" complete_cpuset="0x00000040,,,,,,0x00000040,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="427" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="102" cpuset="0x00000040,,,,,,0x00000040,,,0x0" complete_cpuset="0x00000040,,,,,,0x00000040,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="426">
            <object type="PU" os_index="102" cpuset="0x00000040,,,0x0" complete_cpuset="0x00000040,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="424"/>
            <object type="PU" os_index="294" cpuset="0x00000040,,,,,,,,,0x0" complete_cpuset="0x00000040,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="425"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000080,,,,,,0x00000080,,,0x0" complete_cpuset="0x00000080,,,,,,0x00000080,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="431" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="103" cpuset="0x00000080,,,,,,0x00000080,,,0x0" complete_cpuset="0x00000080,,,,,,0x00000080,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="430">
            <object type="PU" os_index="103" cpuset="0x00000080,,,0x0" complete_cpuset="0x00000080,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="428"/>
            <object type="PU" os_index="295" cpuset="0x00000080,,,,,,,,,0x0" complete_cpuset="0x00000080,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="429"/>
          </object>
        </object>
      </object>
      <object type="L3Cache" cpuset="0x0000ff00,,,,,,0x0000ff00,,,0x0" complete_cpuset="0x0000ff00,,,,,,0x0000ff00,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="465" cache_size="33554432" depth="3" cache_linesize="64" cache_associativity="0" cache_type="0">
        <object type="L2Cache" cpuset="0x00000100,,,,,,0x00000100,,,0x0" complete_cpuset="0x00000100,,,,,,0x00000100,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="436" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="104" cpuset="0x00000100,,,,,,0x00000100,,,0x0" complete_cpuset="0x00000100,,,,,,0x00000100,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="435">
            <object type="PU" os_index="104" cpuset="0x00000100,,,0x0" complete_cpuset="0x00000100,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="433"/>
            <object type="PU" os_index="296" cpuset="0x00000100,,,,,,,,,0x0" complete_cpuset="0x00000100,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="434"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000200,,,,,,0x00000200,,,0x0" complete_cpuset="0x00000200,,,,,,0x00000200,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="440" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="105" cpuset="0x00000200,,,,,,0x00000200,,,0x0" complete_cpuset="0x00000200,,,,,,0x00000200,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="439">
            <object type="PU" os_index="105" cpuset="0x00000200,,,0x0" complete_cpuset="0x00000200,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="437"/>
            <object type="PU" os_index="297" cpuset="0x00000200,,,,,,,,,0x0" complete_cpuset="0x00000200,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="438"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000400,,,,,,0x00000400,,,0x0" complete_cpuset="0x00000400,,,,,,0x00000400,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="444" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="106" cpuset="0x00000400,,,,,,0x00000400,,,0x0" complete_cpuset="0x00000400,,,,,,0x00000400,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="443">
            <object type="PU" os_index="106" cpuset="0x00000400,,,0x0" complete_cpuset="0x00000400,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="441"/>
            <object type="PU" os_index="298" cpuset="0x00000400,,,,,,,,,0x0" complete_cpuset="0x00000400,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="442"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000800,,,,,,0x00000800,,,0x0" complete_cpuset="0x00000800,,,,,,0x00000800,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="448" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="107" cpuset="0x00000800,,,,,,0x00000800,,,0x0" complete_cpuset="0x00000800,,,,,,0x00000800,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="447">
            <object type="PU" os_index="107" cpuset="0x00000800,,,0x0" complete_cpuset="0x00000800,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="445"/>
            <object type="PU" os_index="299" cpuset="0x00000800,,,,,,,,,0x0" complete_cpuset="0x00000800,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="446"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00001000,,,,,,0x00001000,,,0x0" complete_cpuset="0x00001000,,,,,,0x00001000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="452" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="108" cpuset="0x00001000,,,,,,0x00001000,,,0x0" complete_cpuset="0x00001000,,,,,,0x00001000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="451">
            <object type="PU" os_index="108" cpuset="0x00001000,,,0x0" complete_cpuset="0x00001000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="449"/>
            <object type="PU" os_index="300" cpuset="0x00001000,,,,,,,,,0x0" complete_cpuset="0x00001000,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="450"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00002000,,,,,,0x00002000,,,0x0" complete_cpuset="0x00002000,,,,,,0x00002000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="456" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="109" cpuset="0x00002000,,,,,,0x00002000,,,0x0" complete_cpuset="0x00002000,,,,,,0x00002000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="455">
            <object type="PU" os_index="109" cpuset="0x00002000,,,0x0" complete_cpuset="0x00002000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="453"/>
            <object type="PU" os_index="301" cpuset="0x00002000,,,,,,,,,0x0" complete_cpuset="0x00002000,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="454"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00004000,,,,,,0x00004000,,,0x0" complete_cpuset="0x00004000,,,,,,0x00004000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="460" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="110" cpuset="0x00004000,,,,,,0x00004000,,,0x0" complete_cpuset="0x00004000,,,,,,0x00004000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="459">
            <object type="PU" os_index="110" cpuset="0x00004000,,,0x0" complete_cpuset="0x00004000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="457"/>
            <object type="PU" os_index="302" cpuset="0x00004000,,,,,,,,,0x0" complete_cpuset="0x00004000,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="458"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00008000,,,,,,0x00008000,,,0x0" complete_cpuset="0x00008000,,,,,,0x00008000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="464" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="111" cpuset="0x00008000,,,,,,0x00008000,,,0x0" complete_cpuset="0x00008000,,,,,,0x00008000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="463">
            <object type="PU" os_index="111" cpuset="0x00008000,,,0x0" complete_cpuset="0x00008000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="461"/>
            <object type="PU" os_index="303" cpuset="0x00008000,,,,,,,,,0x0" complete_cpuset="0x00008000,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="462"/>
          </object>
        </object>
      </object>
      <object type="L3Cache" cpuset="0x00ff0000,,,,,,0x00ff0000,,,0x0" complete_cpuset="0x00ff0000,,,,,,0x00ff0000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="498" cache_size="33554432" depth="3" cache_linesize="64" cache_associativity="0" cache_type="0">
        <object type="L2Cache" cpuset="0x00010000,,,,,,0x00010000,,,0x0" complete_cpuset="0x00010000,,,,,,0x00010000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="469" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="112" cpuset="0x00010000,,,,,,0x00010000,,,0x0" complete_cpuset="0x00010000,,,,,,0x00010000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="468">
            <object type="PU" os_index="112" cpuset="0x00010000,,,0x0" complete_cpuset="0x00010000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="466"/>
            <object type="PU" os_index="304" cpuset="0x00010000,,,,,,,,,0x0" complete_cpuset="0x00010000,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="467"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00020000,,,,,,0x00020000,,,0x0" complete_cpuset="0x00020000,,,,,,0x00020000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="473" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="113" cpuset="0x00020000,,,,,,0x00020000,,,0x0" complete_cpuset="0x00020000,,,,,,0x00020000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="472">
            <object type="PU" os_index="113" cpuset="0x00020000,,,0x0" complete_cpuset="0x00020000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="470"/>
            <object type="PU" os_index="305" cpuset="0x00020000,,,,,,,,,0x0" complete_cpuset="0x00020000,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="471"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00040000,,,,,,0x00040000,,,0x0" complete_cpuset="0x00040000,,,,,,0x00040000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="477" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="114" cpuset="0x00040000,,,,,,0x00040000,,,0x0" complete_cpuset="0x00040000,,,,,,0x00040000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="476">
            <object type="PU" os_index="114" cpuset="0x00040000,,,0x0" complete_cpuset="0x00040000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="474"/>
            <object type="PU" os_index="306" cpuset="0x00040000,,,,,,,,,0x0" complete_cpuset="0x00040000,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="475"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00080000,,,,,,0x00080000,,,0x0" complete_cpuset="0x00080000,,,,,,0x00080000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="481" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="115" cpuset="0x00080000,,,,,,0x00080000,,,0x0" complete_cpuset="0x00080000,,,,,,0x00080000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="480">
            <object type="PU" os_index="115" cpuset="0x00080000,,,0x0" complete_cpuset="0x00080000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="478"/>
            <object type="PU" os_index="307" cpuset="0x00080000,,,,,,,,,0x0" complete_cpuset="0x00080000,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="479"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00100000,,,,,,0x00100000,,,0x0" complete_cpuset="0x00100000,,,,,,0x00100000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="485" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="116" cpuset="0x00100000,,,,,,0x00100000,,,0x0" complete_cpuset="0x00100000,,,,,,0x00100000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="484">
            <object type="PU" os_index="116" cpuset="0x00100000,,,0x0" complete_cpuset="0x00100000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="482"/>
            <object type="PU" os_index="308" cpuset="0x00100000,,,,,,,,,0x0" complete_cpuset="0x00100000,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="483"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00200000,,,,,,0x00200000,,,0x0" complete_cpuset="0x00200000,,,,,,0x00200000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="489" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="117" cpuset="0x00200000,,,,,,0x00200000,,,0x0" complete_cpuset="0x00200000,,,,,,0x00200000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="488">
            <object type="PU" os_index="117" cpuset="0x00200000,,,0x0" complete_cpuset="0x00200000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="486"/>
            <object type="PU" os_index="309" cpuset="0x00200000,,,,,,,,,0x0" complete_cpuset="0x00200000,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="487"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00400000,,,,,,0x00400000,,,0x0" complete_cpuset="0x00400000,,,,,,0x00400000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="493" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="118" cpuset="0x00400000,,,,,,0x00400000,,,0x0" complete_cpuset="0x00400000,,,,,,0x00400000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="492">
            <object type="PU" os_index="118" cpuset="0x00400000,,,0x0" complete_cpuset="0x00400000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="490"/>
            <object type="PU" os_index="310" cpuset="0x00400000,,,,,,,,,0x0" complete_cpuset="0x00400000,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="491"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00800000,,,,,,0x00800000,,,0x0" complete_cpuset="0x00800000,,,,,,0x00800000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="497" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="119" cpuset="0x00800000,,,,,,0x00800000,,,0x0" complete_cpuset="0x00800000,,,,,,0x00800000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="496">
            <object type="PU" os_index="119" cpuset="0x00800000,,,0x0" complete_cpuset="0x00800000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="494"/>
            <object type="PU" os_index="311" cpuset="0x00800000,,,,,,,,,0x0" complete_cpuset="0x00800000,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="495"/>
          </object>
        </object>
      </object>
      <object type="L3Cache" cpuset="0xff000000,,,,,,0xff000000,,,0x0" complete_cpuset="0xff000000,,,,,,0xff000000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="531" cache_size="33554432" depth="3" cache_linesize="64" cache_associativity="0" cache_type="0">
        <object type="L2Cache" cpuset="0x01000000,,,,,,0x01000000,,,0x0" complete_cpuset="0x01000000,,,,,,0x01000000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="502" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="120" cpuset="0x01000000,,,,,,0x01000000,,,0x0" complete_cpuset="0x01000000,,,,,,0x01000000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="501">
            <object type="PU" os_index="120" cpuset="0x01000000,,,0x0" complete_cpuset="0x01000000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="499"/>
            <object type="PU" os_index="312" cpuset="0x01000000,,,,,,,,,0x0" complete_cpuset="0x01000000,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="500"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x02000000,,,,,,0x02000000,,,0x0" complete_cpuset="0x02000000,,,,,,0x02000000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="506" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="121" cpuset="0x02000000,,,,,,0x02000000,,,0x0" complete_cpuset="0x02000000,,,,,,0x02000000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="505">
            <object type="PU" os_index="121" cpuset="0x02000000,,,0x0" complete_cpuset="0x02000000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="503"/>
            <object type="PU" os_index="313" cpuset="0x02000000,,,,,,,,,0x0" complete_cpuset="0x02000000,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="504"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x04000000,,,,,,0x04000000,,,0x0" complete_cpuset="0x04000000,,,,,,0x04000000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="510" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="122" cpuset="0x04000000,,,,,,0x04000000,,,0x0" complete_cpuset="0x04000000,,,,,,0x04000000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="509">
            <object type="PU" os_index="122" cpuset="0x04000000,,,0x0" complete_cpuset="0x04000000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="507"/>
            <object type="PU" os_index="314" cpuset="0x04000000,,,,,,,,,0x0" complete_cpuset="0x04000000,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="508"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x08000000,,,,,,0x08000000,,,0x0" complete_cpuset="0x08000000,,,,,,0x08000000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="514" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="123" cpuset="0x08000000,,,,,,0x08000000,,,0x0" complete_cpuset="0x08000000,,,,,,0x08000000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="513">
            <object type="PU" os_index="123" cpuset="0x08000000,,,0x0" complete_cpuset="0x08000000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="511"/>
            <object type="PU" os_index="315" cpuset="0x08000000,,,,,,,,,0x0" complete_cpuset="0x08000000,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="512"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x10000000,,,,,,0x10000000,,,0x0" complete_cpuset="0x10000000,,,,,,0x10000000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="518" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="124" cpuset="0x10000000,,,,,,0x10000000,,,0x0" complete_cpuset="0x10000000,,,,,,0x10000000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="517">
            <object type="PU" os_index="124" cpuset="0x10000000,,,0x0" complete_cpuset="0x10000000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="515"/>
            <object type="PU" os_index="316" cpuset="0x10000000,,,,,,,,,0x0" complete_cpuset="0x10000000,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="516"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x20000000,,,,,,0x20000000,,,0x0" complete_cpuset="0x20000000,,,,,,0x20000000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="522" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="125" cpuset="0x20000000,,,,,,0x20000000,,,0x0" complete_cpuset="0x20000000,,,,,,0x20000000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="521">
            <object type="PU" os_index="125" cpuset="0x20000000,,,0x0" complete_cpuset="0x20000000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="519"/>
            <object type="PU" os_index="317" cpuset="0x20000000,,,,,,,,,0x0" complete_cpuset="0x20000000,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="520"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x40000000,,,,,,0x40000000,,,0x0" complete_cpuset="0x40000000,,,,,,0x40000000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="526" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="126" cpuset="0x40000000,,,,,,0x40000000,,,0x0" complete_cpuset="0x40000000,,,,,,0x40000000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="525">
            <object type="PU" os_index="126" cpuset="0x40000000,,,0x0" complete_cpuset="0x40000000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="523"/>
            <object type="PU" os_index="318" cpuset="0x40000000,,,,,,,,,0x0" complete_cpuset="0x40000000,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="524"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x80000000,,,,,,0x80000000,,,0x0" complete_cpuset="0x80000000,,,,,,0x80000000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="530" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="127" cpuset="0x80000000,,,,,,0x80000000,,,0x0" complete_cpuset="0x80000000,,,,,,0x80000000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="529">
            <object type="PU" os_index="127" cpuset="0x80000000,,,0x0" complete_cpuset="0x80000000,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="527"/>
            <object type="PU" os_index="319" cpuset="0x80000000,,,,,,,,,0x0" complete_cpuset="0x80000000,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="528"/>
          </object>
        </object>
      </object>
      <object type="L3Cache" cpuset="0x000000ff,,,,,,0x000000ff,,,,0x0" complete_cpuset="0x000000ff,,,,,,0x000000ff,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="564" cache_size="33554432" depth="3" cache_linesize="64" cache_associativity="0" cache_type="0">
        <object type="L2Cache" cpuset="0x00000001,,,,,,0x00000001,,,,0x0" complete_cpuset="0x00000001,,,,,,0x00000001,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="535" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="128" cpuset="0x00000001,,,,,,0x00000001,,,,0x0" complete_cpuset="0x00000001,,,,,,0x00000001,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="534">
            <object type="PU" os_index="128" cpuset="0x00000001,,,,0x0" complete_cpuset="0x00000001,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="532"/>
            <object type="PU" os_index="320" cpuset="0x00000001,,,,,,,,,,0x0" complete_cpuset="0x00000001,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="533"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000002,,,,,,0x00000002,,,,0x0" complete_cpuset="0x00000002,,,,,,0x00000002,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="539" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="129" cpuset="0x00000002,,,,,,0x00000002,,,,0x0" complete_cpuset="0x00000002,,,,,,0x00000002,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="538">
            <object type="PU" os_index="129" cpuset="0x00000002,,,,0x0" complete_cpuset="0x00000002,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="536"/>
            <object type="PU" os_index="321" cpuset="0x00000002,,,,,,,,,,0x0" complete_cpuset="0x00000002,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="537"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000004,,,,,,0x00000004,,,,0x0" complete_cpuset="0x00000004,,,,,,0x00000004,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="543" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="130" cpuset="0x00000004,,,,,,0x00000004,,,,0x0" complete_cpuset="0x00000004,,,,,,0x00000004,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="542">
            <object type="PU" os_index="130" cpuset="0x00000004,,,,0x0" complete_cpuset="0x00000004,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="540"/>
            <object type="PU" os_index="322" cpuset="0x00000004,,,,,,,,,,0x0" complete_cpuset="0x00000004,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="541"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000008,,,,,,0x00000008,,,,0x0" complete_cpuset="0x00000008,,,,,,0x00000008,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="547" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="131" cpuset="0x00000008,,,,,,0x00000008,,,,0x0" complete_cpuset="0x00000008,,,,,,0x00000008,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="546">
            <object type="PU" os_index="131" cpuset="0x00000008,,,,0x0" complete_cpuset="0x00000008,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="544"/>
            <object type="PU" os_index="323" cpuset="0x00000008,,,,,,,,,,0x0" complete_cpuset="0x00000008,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="545"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000010,,,,,,0x00000010,,,,0x0" complete_cpuset="0x00000010,,,,,,0x00000010,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="551" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="132" cpuset="0x00000010,,,,,,0x00000010,,,,0x0" complete_cpuset="0x00000010,,,,,,0x00000010,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="550">
            <object type="PU" os_index="132" cpuset="0x00000010,,,,0x0" complete_cpuset="0x00000010,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="548"/>
            <object type="PU" os_index="324" cpuset="0x00000010,,,,,,,,,,0x0" complete_cpuset="0x00000010,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="549"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000020,,,,,,0x00000020,,,,0x0" complete_cpuset="0x00000020,,,,,,0x00000020,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="555" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="133" cpuset="0x00000020,,,,,,0x00000020,,,,0x0" complete_cpuset="0x00000020,,,,,,0x00000020,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="554">
            <object type="PU" os_index="133" cpuset="0x00000020,,,,0x0" complete_cpuset="0x00000020,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="552"/>
            <object type="PU" os_index="325" cpuset="0x00000020,,,,,,,,,,0x0" complete_cpuset="0x00000020,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="553"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000040,,,,,,0x00000040,,,,0x0" complete_cpuset="0x00000040,,,,,,0x00000040,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="559" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="134" cpuset="0x00000040,,,,,,0x00000040,,,,0x0" complete_cpuset="0x00000040,,,,,,0x00000040,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="558">
            <object type="PU" os_index="134" cpuset="0x00000040,,,,0x0" complete_cpuset="0x00000040,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="556"/>
            <object type="PU" os_index="326" cpuset="0x00000040,,,,,,,,,,0x0" complete_cpuset="0x00000040,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="557"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000080,,,,,,0x00000080,,,,0x0" complete_cpuset="0x00000080,,,,,,0x00000080,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="563" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="135" cpuset="0x00000080,,,,,,0x00000080,,,,0x0" complete_cpuset="0x00000080,,,,,,0x00000080,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="562">
            <object type="PU" os_index="135" cpuset="0x00000080,,,,0x0" complete_cpuset="0x00000080,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="560"/>
            <object type="PU" os_index="327" cpuset="0x00000080,,,,,,,,,,0x0" complete_cpuset="0x00000080,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="561"/>
          </object>
        </object>
      </object>
      <object type="L3Cache" cpuset="0x0000ff00,,,,,,0x0000ff00,,,,0x0" complete_cpuset="0x0000ff00,,,,,,0x0000ff00,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="597" cache_size="33554432" depth="3" cache_linesize="64" cache_associativity="0" cache_type="0">
        <object type="L2Cache" cpuset="0x00000100,,,,,,0x00000100,,,,0x0" complete_cpuset="0x00000100,,,,,,0x00000100,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="568" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="136" cpuset="0x00000100,,,,,,0x00000100,,,,0x0" complete_cpuset="0x00000100,,,,,,0x00000100,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="567">
            <object type="PU" os_index="136" cpuset="0x00000100,,,,0x0" complete_cpuset="0x00000100,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="565"/>
            <object type="PU" os_index="328" cpuset="0x00000100,,,,,,,,,,0x0" complete_cpuset="0x00000100,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="566"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000200,,,,,,0x00000200,,,,0x0" complete_cpuset="0x00000200,,,,,,0x00000200,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="572" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="137" cpuset="0x00000200,,,,,,0x00000200,,,,0x0" complete_cpuset="0x00000200,,,,,,0x00000200,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="571">
            <object type="PU" os_index="137" cpuset="0x00000200,,,,0x0" complete_cpuset="0x00000200,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="569"/>
            <object type="PU" os_index="329" cpuset="0x00000200,,,,,,,,,,0x0" complete_cpuset="0x00000200,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="570"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000400,,,,,,0x00000400,,,,0x0" complete_cpuset="0x00000400,,,,,,0x00000400,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="576" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="138" cpuset="0x00000400,,,,,,0x00000400,,,,0x0" complete_cpuset="0x00000400,,,,,,0x00000400,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="575">
            <object type="PU" os_index="138" cpuset="0x00000400,,,,0x0" complete_cpuset="0x00000400,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="573"/>
            <object type="PU" os_index="330" cpuset="0x00000400,,,,,,,,,,0x0" complete_cpuset="0x00000400,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="574"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000800,,,,,,0x00000800,,,,0x0" complete_cpuset="0x00000800,,,,,,0x00000800,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="580" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="139" cpuset="0x00000800,,,,,,0x00000800,,,,0x0" complete_cpuset="0x00000800,,,,,,0x00000800,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="579">
            <object type="PU" os_index="139" cpuset="0x00000800,,,,0x0" complete_cpuset="0x00000800,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="577"/>
            <object type="PU" os_index="331" cpuset="0x00000800,,,,,,,,,,0x0" complete_cpuset="0x00000800,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="578"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00001000,,,,,,0x00001000,,,,0x0" complete_cpuset="0x00001000,,,,,,0x00001000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="584" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="140" cpuset="0x00001000,,,,,,0x00001000,,,,0x0" complete_cpuset="0x00001000,,,,,,0x00001000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="583">
            <object type="PU" os_index="140" cpuset="0x00001000,,,,0x0" complete_cpuset="0x00001000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="581"/>
            <object type="PU" os_index="332" cpuset="0x00001000,,,,,,,,,,0x0" complete_cpuset="0x00001000,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="582"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00002000,,,,,,0x00002000,,,,0x0" complete_cpuset="0x00002000,,,,,,0x00002000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="588" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="141" cpuset="0x00002000,,,,,,0x00002000,,,,0x0" complete_cpuset="0x00002000,,,,,,0x00002000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="587">
            <object type="PU" os_index="141" cpuset="0x00002000,,,,0x0" complete_cpuset="0x00002000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="585"/>
            <object type="PU" os_index="333" cpuset="0x00002000,,,,,,,,,,0x0" complete_cpuset="0x00002000,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="586"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00004000,,,,,,0x00004000,,,,0x0" complete_cpuset="0x00004000,,,,,,0x00004000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="592" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="142" cpuset="0x00004000,,,,,,0x00004000,,,,0x0" complete_cpuset="0x00004000,,,,,,0x00004000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="591">
            <object type="PU" os_index="142" cpuset="0x00004000,,,,0x0" complete_cpuset="0x00004000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="589"/>
            <object type="PU" os_index="334" cpuset="0x00004000,,,,,,,,,,0x0" complete_cpuset="0x00004000,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="590"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00008000,,,,,,0x00008000,,,,0x0" complete_cpuset="0x00008000,,,,,,0x00008000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="596" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="143" cpuset="0x00008000,,,,,,0x00008000,,,,0x0" complete_cpuset="0x00008000,,,,,,0x00008000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="595">
            <object type="PU" os_index="143" cpuset="0x00008000,,,,0x0" complete_cpuset="0x00008000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="593"/>
            <object type="PU" os_index="335" cpuset="0x00008000,,,,,,,,,,0x0" complete_cpuset="0x00008000,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="594"/>
          </object>
        </object>
      </object>
      <object type="L3Cache" cpuset="0x00ff0000,,,,,,0x00ff0000,,,,0x0" complete_cpuset="0x00ff0000,,,,,,0x00ff0000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="630" cache_size="33554432" depth="3" cache_linesize="64" cache_associativity="0" cache_type="0">
        <object type="L2Cache" cpuset="0x00010000,,,,,,0x00010000,,,,0x0" complete_cpuset="0x00010000,,,,,,0x00010000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="601" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="144" cpuset="0x00010000,,,,,,0x00010000,,,,0x0" complete_cpuset="0x00010000,,,,,,0x00010000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="600">
            <object type="PU" os_index="144" cpuset="0x00010000,,,,0x0" complete_cpuset="0x00010000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="598"/>
            <object type="PU" os_index="336" cpuset="0x00010000,,,,,,,,,,0x0" complete_cpuset="0x00010000,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="599"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00020000,,,,,,0x00020000,,,,0x0" complete_cpuset="0x00020000,,,,,,0x00020000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="605" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="145" cpuset="0x00020000,,,,,,0x00020000,,,,0x0" complete_cpuset="0x00020000,,,,,,0x00020000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="604">
            <object type="PU" os_index="145" cpuset="0x00020000,,,,0x0" complete_cpuset="0x00020000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="602"/>
            <object type="PU" os_index="337" cpuset="0x00020000,,,,,,,,,,0x0" complete_cpuset="0x00020000,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="603"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00040000,,,,,,0x00040000,,,,0x0" complete_cpuset="0x00040000,,,,,,0x00040000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="609" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="146" cpuset="0x00040000,,,,,,0x00040000,,,,0x0" complete_cpuset="0x00040000,,,,,,0x00040000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="608">
            <object type="PU" os_index="146" cpuset="0x00040000,,,,0x0" complete_cpuset="0x00040000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="606"/>
            <object type="PU" os_index="338" cpuset="0x00040000,,,,,,,,,,0x0" complete_cpuset="0x00040000,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="607"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00080000,,,,,,0x00080000,,,,0x0" complete_cpuset="0x00080000,,,,,,0x00080000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="613" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="147" cpuset="0x00080000,,,,,,0x00080000,,,,0x0" complete_cpuset="0x00080000,,,,,,0x00080000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="612">
            <object type="PU" os_index="147" cpuset="0x00080000,,,,0x0" complete_cpuset="0x00080000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="610"/>
            <object type="PU" os_index="339" cpuset="0x00080000,,,,,,,,,,0x0" complete_cpuset="0x00080000,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="611"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00100000,,,,,,0x00100000,,,,0x0" complete_cpuset="0x00100000,,,,,,0x00100000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="617" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="148" cpuset="0x00100000,,,,,,0x00100000,,,,0x0" complete_cpuset="0x00100000,,,,,,0x00100000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="616">
            <object type="PU" os_index="148" cpuset="0x00100000,,,,0x0" complete_cpuset="0x00100000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="614"/>
            <object type="PU" os_index="340" cpuset="0x00100000,,,,,,,,,,0x0" complete_cpuset="0x00100000,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="615"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00200000,,,,,,0x00200000,,,,0x0" complete_cpuset="0x00200000,,,,,,0x00200000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="621" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="149" cpuset="0x00200000,,,,,,0x00200000,,,,0x0" complete_cpuset="0x00200000,,,,,,0x00200000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="620">
            <object type="PU" os_index="149" cpuset="0x00200000,,,,0x0" complete_cpuset="0x00200000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="618"/>
            <object type="PU" os_index="341" cpuset="0x00200000,,,,,,,,,,0x0" complete_cpuset="0x00200000,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="619"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00400000,,,,,,0x00400000,,,,0x0" complete_cpuset="0x00400000,,,,,,0x00400000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="625" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="150" cpuset="0x00400000,,,,,,0x00400000,,,,0x0" complete_cpuset="0x00400000,,,,,,0x00400000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="624">
            <object type="PU" os_index="150" cpuset="0x00400000,,,,0x0" complete_cpuset="0x00400000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="622"/>
            <object type="PU" os_index="342" cpuset="0x00400000,,,,,,,,,,0x0" complete_cpuset="0x00400000,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="623"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00800000,,,,,,0x00800000,,,,0x0" complete_cpuset="0x00800000,,,,,,0x00800000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="629" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="151" cpuset="0x00800000,,,,,,0x00800000,,,,0x0" complete_cpuset="0x00800000,,,,,,0x00800000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="628">
            <object type="PU" os_index="151" cpuset="0x00800000,,,,0x0" complete_cpuset="0x00800000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="626"/>
            <object type="PU" os_index="343" cpuset="0x00800000,,,,,,,,,,0x0" complete_cpuset="0x00800000,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="627"/>
          </object>
        </object>
      </object>
      <object type="L3Cache" cpuset="0xff000000,,,,,,0xff000000,,,,0x0" complete_cpuset="0xff000000,,,,,,0xff000000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="663" cache_size="33554432" depth="3" cache_linesize="64" cache_associativity="0" cache_type="0">
        <object type="L2Cache" cpuset="0x01000000,,,,,,0x01000000,,,,0x0" complete_cpuset="0x01000000,,,,,,0x01000000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="634" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="152" cpuset="0x01000000,,,,,,0x01000000,,,,0x0" complete_cpuset="0x01000000,,,,,,0x01000000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="633">
            <object type="PU" os_index="152" cpuset="0x01000000,,,,0x0" complete_cpuset="0x01000000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="631"/>
            <object type="PU" os_index="344" cpuset="0x01000000,,,,,,,,,,0x0" complete_cpuset="0x01000000,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="632"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x02000000,,,,,,0x02000000,,,,0x0" complete_cpuset="0x02000000,,,,,,0x02000000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="638" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="153" cpuset="0x02000000,,,,,,0x02000000,,,,0x0" complete_cpuset="0x02000000,,,,,,0x02000000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="637">
            <object type="PU" os_index="153" cpuset="0x02000000,,,,0x0" complete_cpuset="0x02000000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="635"/>
            <object type="PU" os_index="345" cpuset="0x02000000,,,,,,,,,,0x0" complete_cpuset="0x02000000,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="636"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x04000000,,,,,,0x04000000,,,,0x0" complete_cpuset="0x04000000,,,,,,0x04000000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="642" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="154" cpuset="0x04000000,,,,,,0x04000000,,,,0x0" complete_cpuset="0x04000000,,,,,,0x04000000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="641">
            <object type="PU" os_index="154" cpuset="0x04000000,,,,0x0" complete_cpuset="0x04000000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="639"/>
            <object type="PU" os_index="346" cpuset="0x04000000,,,,,,,,,,0x0" complete_cpuset="0x04000000,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="640"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x08000000,,,,,,0x08000000,,,,0x0" complete_cpuset="0x08000000,,,,,,0x08000000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="646" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="155" cpuset="0x08000000,,,,,,0x08000000,,,,0x0" complete_cpuset="0x08000000,,,,,,0x08000000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="645">
            <object type="PU" os_index="155" cpuset="0x08000000,,,,0x0" complete_cpuset="0x08000000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="643"/>
            <object type="PU" os_index="347" cpuset="0x08000000,,,,,,,,,,0x0" complete_cpuset="0x08000000,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="644"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x10000000,,,,,,0x10000000,,,,0x0" complete_cpuset="0x10000000,,,,,,0x10000000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="650" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="156" cpuset="0x10000000,,,,,,0x10000000,,,,0x0" complete_cpuset="0x10000000,,,,,,0x10000000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="649">
            <object type="PU" os_index="156" cpuset="0x10000000,,,,0x0" complete_cpuset="0x10000000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="647"/>
            <object type="PU" os_index="348" cpuset="0x10000000,,,,,,,,,,0x0" complete_cpuset="0x10000000,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="648"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x20000000,,,,,,0x20000000,,,,0x0" complete_cpuset="0x20000000,,,,,,0x20000000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="654" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="157" cpuset="0x20000000,,,,,,0x20000000,,,,0x0" complete_cpuset="0x20000000,,,,,,0x20000000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="653">
            <object type="PU" os_index="157" cpuset="0x20000000,,,,0x0" complete_cpuset="0x20000000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="651"/>
            <object type="PU" os_index="349" cpuset="0x20000000,,,,,,,,,,0x0" complete_cpuset="0x20000000,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="652"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x40000000,,,,,,0x40000000,,,,0x0" complete_cpuset="0x40000000,,,,,,0x40000000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="658" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="158" cpuset="0x40000000,,,,,,0x40000000,,,,0x0" complete_cpuset="0x40000000,,,,,,0x40000000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="657">
            <object type="PU" os_index="158" cpuset="0x40000000,,,,0x0" complete_cpuset="0x40000000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="655"/>
            <object type="PU" os_index="350" cpuset="0x40000000,,,,,,,,,,0x0" complete_cpuset="0x40000000,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="656"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x80000000,,,,,,0x80000000,,,,0x0" complete_cpuset="0x80000000,,,,,,0x80000000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="662" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="159" cpuset="0x80000000,,,,,,0x80000000,,,,0x0" complete_cpuset="0x80000000,,,,,,0x80000000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="661">
            <object type="PU" os_index="159" cpuset="0x80000000,,,,0x0" complete_cpuset="0x80000000,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="659"/>
            <object type="PU" os_index="351" cpuset="0x80000000,,,,,,,,,,0x0" complete_cpuset="0x80000000,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="660"/>
          </object>
        </object>
      </object>
      <object type="L3Cache" cpuset="0x000000ff,,,,,,0x000000ff,,,,,0x0" complete_cpuset="0x000000ff,,,,,,0x000000ff,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="696" cache_size="33554432" depth="3" cache_linesize="64" cache_associativity="0" cache_type="0">
        <object type="L2Cache" cpuset="0x00000001,,,,,,0x00000001,,,,,0x0" complete_cpuset="0x00000001,,,,,,0x00000001,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="667" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="160" cpuset="0x00000001,,,,,,0x00000001,,,,,0x0" complete_cpuset="0x00000001,,,,,,0x00000001,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="666">
            <object type="PU" os_index="160" cpuset="0x00000001,,,,,0x0" complete_cpuset="0x00000001,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="664"/>
            <object type="PU" os_index="352" cpuset="0x00000001,,,,,,,,,,,0x0" complete_cpuset="0x00000001,,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="665"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000002,,,,,,0x00000002,,,,,0x0" complete_cpuset="0x00000002,,,,,,0x00000002,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="671" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="161" cpuset="0x00000002,,,,,,0x00000002,,,,,0x0" complete_cpuset="0x00000002,,,,,,0x00000002,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="670">
            <object type="PU" os_index="161" cpuset="0x00000002,,,,,0x0" complete_cpuset="0x00000002,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="668"/>
            <object type="PU" os_index="353" cpuset="0x00000002,,,,,,,,,,,0x0" complete_cpuset="0x00000002,,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="669"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000004,,,,,,0x00000004,,,,,0x0" complete_cpuset="0x00000004,,,,,,0x00000004,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="675" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="162" cpuset="0x00000004,,,,,,0x00000004,,,,,0x0" complete_cpuset="0x00000004,,,,,,0x00000004,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="674">
            <object type="PU" os_index="162" cpuset="0x00000004,,,,,0x0" complete_cpuset="0x00000004,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="672"/>
            <object type="PU" os_index="354" cpuset="0x00000004,,,,,,,,,,,0x0" complete_cpuset="0x00000004,,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="673"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000008,,,,,,0x00000008,,,,,0x0" complete_cpuset="0x00000008,,,,,,0x00000008,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="679" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="163" cpuset="0x00000008,,,,,,0x00000008,,,,,0x0" complete_cpuset="0x00000008,,,,,,0x00000008,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="678">
            <object type="PU" os_index="163" cpuset="0x00000008,,,,,0x0" complete_cpuset="0x00000008,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="676"/>
            <object type="PU" os_index="355" cpuset="0x00000008,,,,,,,,,,,0x0" complete_cpuset="0x00000008,,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="677"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000010,,,,,,0x00000010,,,,,0x0" complete_cpuset="0x00000010,,,,,,0x00000010,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="683" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="164" cpuset="0x00000010,,,,,,0x00000010,,,,,0x0" complete_cpuset="0x00000010,,,,,,0x00000010,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="682">
            <object type="PU" os_index="164" cpuset="0x00000010,,,,,0x0" complete_cpuset="0x00000010,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="680"/>
            <object type="PU" os_index="356" cpuset="0x00000010,,,,,,,,,,,0x0" complete_cpuset="0x00000010,,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="681"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000020,,,,,,0x00000020,,,,,0x0" complete_cpuset="0x00000020,,,,,,0x00000020,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="687" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="165" cpuset="0x00000020,,,,,,0x00000020,,,,,0x0" complete_cpuset="0x00000020,,,,,,0x00000020,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="686">
            <object type="PU" os_index="165" cpuset="0x00000020,,,,,0x0" complete_cpuset="0x00000020,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="684"/>
            <object type="PU" os_index="357" cpuset="0x00000020,,,,,,,,,,,0x0" complete_cpuset="0x00000020,,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="685"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000040,,,,,,0x00000040,,,,,0x0" complete_cpuset="0x00000040,,,,,,0x00000040,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="691" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="166" cpuset="0x00000040,,,,,,0x00000040,,,,,0x0" complete_cpuset="0x00000040,,,,,,0x00000040,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="690">
            <object type="PU" os_index="166" cpuset="0x00000040,,,,,0x0" complete_cpuset="0x00000040,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="688"/>
            <object type="PU" os_index="358" cpuset="0x00000040,,,,,,,,,,,0x0" complete_cpuset="0x00000040,,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="689"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000080,,,,,,0x00000080,,,,,0x0" complete_cpuset="0x00000080,,,,,,0x00000080,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="695" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="167" cpuset="0x00000080,,,,,,0x00000080,,,,,0x0" complete_cpuset="0x00000080,,,,,,0x00000080,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="694">
            <object type="PU" os_index="167" cpuset="0x00000080,,,,,0x0" complete_cpuset="0x00000080,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="692"/>
            <object type="PU" os_index="359" cpuset="0x00000080,,,,,,,,,,,0x0" complete_cpuset="0x00000080,,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="693"/>
          </object>
        </object>
      </object>
      <object type="L3Cache" cpuset="0x0000ff00,,,,,,0x0000ff00,,,,,0x0" complete_cpuset="0x0000ff00,,,,,,0x0000ff00,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="729" cache_size="33554432" depth="3" cache_linesize="64" cache_associativity="0" cache_type="0">
        <object type="L2Cache" cpuset="0x00000100,,,,,,0x00000100,,,,,0x0" complete_cpuset="0x00000100,,,,,,0x00000100,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="700" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="168" cpuset="0x00000100,,,,,,0x00000100,,,,,0x0" complete_cpuset="0x00000100,,,,,,0x00000100,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="699">
            <object type="PU" os_index="168" cpuset="0x00000100,,,,,0x0" complete_cpuset="0x00000100,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="697"/>
            <object type="PU" os_index="360" cpuset="0x00000100,,,,,,,,,,,0x0" complete_cpuset="0x00000100,,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="698"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000200,,,,,,0x00000200,,,,,0x0" complete_cpuset="0x00000200,,,,,,0x00000200,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="704" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="169" cpuset="0x00000200,,,,,,0x00000200,,,,,0x0" complete_cpuset="0x00000200,,,,,,0x00000200,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="703">
            <object type="PU" os_index="169" cpuset="0x00000200,,,,,0x0" complete_cpuset="0x00000200,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="701"/>
            <object type="PU" os_index="361" cpuset="0x00000200,,,,,,,,,,,0x0" complete_cpuset="0x00000200,,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="702"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000400,,,,,,0x00000400,,,,,0x0" complete_cpuset="0x00000400,,,,,,0x00000400,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="708" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="170" cpuset="0x00000400,,,,,,0x00000400,,,,,0x0" complete_cpuset="0x00000400,,,,,,0x00000400,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="707">
            <object type="PU" os_index="170" cpuset="0x00000400,,,,,0x0" complete_cpuset="0x00000400,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="705"/>
            <object type="PU" os_index="362" cpuset="0x00000400,,,,,,,,,,,0x0" complete_cpuset="0x00000400,,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="706"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000800,,,,,,0x00000800,,,,,0x0" complete_cpuset="0x00000800,,,,,,0x00000800,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="712" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="171" cpuset="0x00000800,,,,,,0x00000800,,,,,0x0" complete_cpuset="0x00000800,,,,,,0x00000800,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="711">
            <object type="PU" os_index="171" cpuset="0x00000800,,,,,0x0" complete_cpuset="0x00000800,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="709"/>
            <object type="PU" os_index="363" cpuset="0x00000800,,,,,,,,,,,0x0" complete_cpuset="0x00000800,,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="710"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00001000,,,,,,0x00001000,,,,,0x0" complete_cpuset="0x00001000,,,,,,0x00001000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="716" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="172" cpuset="0x00001000,,,,,,0x00001000,,,,,0x0" complete_cpuset="0x00001000,,,,,,0x00001000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="715">
            <object type="PU" os_index="172" cpuset="0x00001000,,,,,0x0" complete_cpuset="0x00001000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="713"/>
            <object type="PU" os_index="364" cpuset="0x00001000,,,,,,,,,,,0x0" complete_cpuset="0x00001000,,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="714"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00002000,,,,,,0x00002000,,,,,0x0" complete_cpuset="0x00002000,,,,,,0x00002000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="720" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="173" cpuset="0x00002000,,,,,,0x00002000,,,,,0x0" complete_cpuset="0x00002000,,,,,,0x00002000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="719">
            <object type="PU" os_index="173" cpuset="0x00002000,,,,,0x0" complete_cpuset="0x00002000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="717"/>
            <object type="PU" os_index="365" cpuset="0x00002000,,,,,,,,,,,0x0" complete_cpuset="0x00002000,,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="718"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00004000,,,,,,0x00004000,,,,,0x0" complete_cpuset="0x00004000,,,,,,0x00004000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="724" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="174" cpuset="0x00004000,,,,,,0x00004000,,,,,0x0" complete_cpuset="0x00004000,,,,,,0x00004000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="723">
            <object type="PU" os_index="174" cpuset="0x00004000,,,,,0x0" complete_cpuset="0x00004000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="721"/>
            <object type="PU" os_index="366" cpuset="0x00004000,,,,,,,,,,,0x0" complete_cpuset="0x00004000,,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="722"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00008000,,,,,,0x00008000,,,,,0x0" complete_cpuset="0x00008000,,,,,,0x00008000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="728" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="175" cpuset="0x00008000,,,,,,0x00008000,,,,,0x0" complete_cpuset="0x00008000,,,,,,0x00008000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="727">
            <object type="PU" os_index="175" cpuset="0x00008000,,,,,0x0" complete_cpuset="0x00008000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="725"/>
            <object type="PU" os_index="367" cpuset="0x00008000,,,,,,,,,,,0x0" complete_cpuset="0x00008000,,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="726"/>
          </object>
        </object>
      </object>
      <object type="L3Cache" cpuset="0x00ff0000,,,,,,0x00ff0000,,,,,0x0" complete_cpuset="0x00ff0000,,,,,,0x00ff0000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="762" cache_size="33554432" depth="3" cache_linesize="64" cache_associativity="0" cache_type="0">
        <object type="L2Cache" cpuset="0x00010000,,,,,,0x00010000,,,,,0x0" complete_cpuset="0x00010000,,,,,,0x00010000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="733" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="176" cpuset="0x00010000,,,,,,0x00010000,,,,,0x0" complete_cpuset="0x00010000,,,,,,0x00010000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="732">
            <object type="PU" os_index="176" cpuset="0x00010000,,,,,0x0" complete_cpuset="0x00010000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="730"/>
            <object type="PU" os_index="368" cpuset="0x00010000,,,,,,,,,,,0x0" complete_cpuset="0x00010000,,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="731"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00020000,,,,,,0x00020000,,,,,0x0" complete_cpuset="0x00020000,,,,,,0x00020000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="737" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="177" cpuset="0x00020000,,,,,,0x00020000,,,,,0x0" complete_cpuset="0x00020000,,,,,,0x00020000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="736">
            <object type="PU" os_index="177" cpuset="0x00020000,,,,,0x0" complete_cpuset="0x00020000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="734"/>
            <object type="PU" os_index="369" cpuset="0x00020000,,,,,,,,,,,0x0" complete_cpuset="0x00020000,,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="735"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00040000,,,,,,0x00040000,,,,,0x0" complete_cpuset="0x00040000,,,,,,0x00040000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="741" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="178" cpuset="0x00040000,,,,,,0x00040000,,,,,0x0" complete_cpuset="0x00040000,,,,,,0x00040000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="740">
            <object type="PU" os_index="178" cpuset="0x00040000,,,,,0x0" complete_cpuset="0x00040000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="738"/>
            <object type="PU" os_index="370" cpuset="0x00040000,,,,,,,,,,,0x0" complete_cpuset="0x00040000,,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="739"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00080000,,,,,,0x00080000,,,,,0x0" complete_cpuset="0x00080000,,,,,,0x00080000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="745" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="179" cpuset="0x00080000,,,,,,0x00080000,,,,,0x0" complete_cpuset="0x00080000,,,,,,0x00080000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="744">
            <object type="PU" os_index="179" cpuset="0x00080000,,,,,0x0" complete_cpuset="0x00080000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="742"/>
            <object type="PU" os_index="371" cpuset="0x00080000,,,,,,,,,,,0x0" complete_cpuset="0x00080000,,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="743"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00100000,,,,,,0x00100000,,,,,0x0" complete_cpuset="0x00100000,,,,,,0x00100000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="749" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="180" cpuset="0x00100000,,,,,,0x00100000,,,,,0x0" complete_cpuset="0x00100000,,,,,,0x00100000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="748">
            <object type="PU" os_index="180" cpuset="0x00100000,,,,,0x0" complete_cpuset="0x00100000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="746"/>
            <object type="PU" os_index="372" cpuset="0x00100000,,,,,,,,,,,0x0" complete_cpuset="0x00100000,,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="747"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00200000,,,,,,0x00200000,,,,,0x0" complete_cpuset="0x00200000,,,,,,0x00200000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="753" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="181" cpuset="0x00200000,,,,,,0x00200000,,,,,0x0" complete_cpuset="0x00200000,,,,,,0x00200000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="752">
            <object type="PU" os_index="181" cpuset="0x00200000,,,,,0x0" complete_cpuset="0x00200000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="750"/>
            <object type="PU" os_index="373" cpuset="0x00200000,,,,,,,,,,,0x0" complete_cpuset="0x00200000,,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="751"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00400000,,,,,,0x00400000,,,,,0x0" complete_cpuset="0x00400000,,,,,,0x00400000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="757" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="182" cpuset="0x00400000,,,,,,0x00400000,,,,,0x0" complete_cpuset="0x00400000,,,,,,0x00400000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="756">
            <object type="PU" os_index="182" cpuset="0x00400000,,,,,0x0" complete_cpuset="0x00400000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="754"/>
            <object type="PU" os_index="374" cpuset="0x00400000,,,,,,,,,,,0x0" complete_cpuset="0x00400000,,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="755"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00800000,,,,,,0x00800000,,,,,0x0" complete_cpuset="0x00800000,,,,,,0x00800000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="761" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="183" cpuset="0x00800000,,,,,,0x00800000,,,,,0x0" complete_cpuset="0x00800000,,,,,,0x00800000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="760">
            <object type="PU" os_index="183" cpuset="0x00800000,,,,,0x0" complete_cpuset="0x00800000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="758"/>
            <object type="PU" os_index="375" cpuset="0x00800000,,,,,,,,,,,0x0" complete_cpuset="0x00800000,,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="759"/>
          </object>
        </object>
      </object>
      <object type="L3Cache" cpuset="0xff000000,,,,,,0xff000000,,,,,0x0" complete_cpuset="0xff000000,,,,,,0xff000000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="795" cache_size="33554432" depth="3" cache_linesize="64" cache_associativity="0" cache_type="0">
        <object type="L2Cache" cpuset="0x01000000,,,,,,0x01000000,,,,,0x0" complete_cpuset="0x01000000,,,,,,0x01000000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="766" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="184" cpuset="0x01000000,,,,,,0x01000000,,,,,0x0" complete_cpuset="0x01000000,,,,,,0x01000000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="765">
            <object type="PU" os_index="184" cpuset="0x01000000,,,,,0x0" complete_cpuset="0x01000000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="763"/>
            <object type="PU" os_index="376" cpuset="0x01000000,,,,,,,,,,,0x0" complete_cpuset="0x01000000,,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="764"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x02000000,,,,,,0x02000000,,,,,0x0" complete_cpuset="0x02000000,,,,,,0x02000000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="770" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="185" cpuset="0x02000000,,,,,,0x02000000,,,,,0x0" complete_cpuset="0x02000000,,,,,,0x02000000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="769">
            <object type="PU" os_index="185" cpuset="0x02000000,,,,,0x0" complete_cpuset="0x02000000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="767"/>
            <object type="PU" os_index="377" cpuset="0x02000000,,,,,,,,,,,0x0" complete_cpuset="0x02000000,,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="768"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x04000000,,,,,,0x04000000,,,,,0x0" complete_cpuset="0x04000000,,,,,,0x04000000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="774" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="186" cpuset="0x04000000,,,,,,0x04000000,,,,,0x0" complete_cpuset="0x04000000,,,,,,0x04000000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="773">
            <object type="PU" os_index="186" cpuset="0x04000000,,,,,0x0" complete_cpuset="0x04000000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="771"/>
            <object type="PU" os_index="378" cpuset="0x04000000,,,,,,,,,,,0x0" complete_cpuset="0x04000000,,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="772"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x08000000,,,,,,0x08000000,,,,,0x0" complete_cpuset="0x08000000,,,,,,0x08000000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="778" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="187" cpuset="0x08000000,,,,,,0x08000000,,,,,0x0" complete_cpuset="0x08000000,,,,,,0x08000000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="777">
            <object type="PU" os_index="187" cpuset="0x08000000,,,,,0x0" complete_cpuset="0x08000000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="775"/>
            <object type="PU" os_index="379" cpuset="0x08000000,,,,,,,,,,,0x0" complete_cpuset="0x08000000,,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="776"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x10000000,,,,,,0x10000000,,,,,0x0" complete_cpuset="0x10000000,,,,,,0x10000000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="782" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="188" cpuset="0x10000000,,,,,,0x10000000,,,,,0x0" complete_cpuset="0x10000000,,,,,,0x10000000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="781">
            <object type="PU" os_index="188" cpuset="0x10000000,,,,,0x0" complete_cpuset="0x10000000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="779"/>
            <object type="PU" os_index="380" cpuset="0x10000000,,,,,,,,,,,0x0" complete_cpuset="0x10000000,,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="780"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x20000000,,,,,,0x20000000,,,,,0x0" complete_cpuset="0x20000000,,,,,,0x20000000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="786" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="189" cpuset="0x20000000,,,,,,0x20000000,,,,,0x0" complete_cpuset="0x20000000,,,,,,0x20000000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="785">
            <object type="PU" os_index="189" cpuset="0x20000000,,,,,0x0" complete_cpuset="0x20000000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="783"/>
            <object type="PU" os_index="381" cpuset="0x20000000,,,,,,,,,,,0x0" complete_cpuset="0x20000000,,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="784"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x40000000,,,,,,0x40000000,,,,,0x0" complete_cpuset="0x40000000,,,,,,0x40000000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="790" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="190" cpuset="0x40000000,,,,,,0x40000000,,,,,0x0" complete_cpuset="0x40000000,,,,,,0x40000000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="789">
            <object type="PU" os_index="190" cpuset="0x40000000,,,,,0x0" complete_cpuset="0x40000000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="787"/>
            <object type="PU" os_index="382" cpuset="0x40000000,,,,,,,,,,,0x0" complete_cpuset="0x40000000,,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="788"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x80000000,,,,,,0x80000000,,,,,0x0" complete_cpuset="0x80000000,,,,,,0x80000000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="794" cache_size="1048576" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="191" cpuset="0x80000000,,,,,,0x80000000,,,,,0x0" complete_cpuset="0x80000000,,,,,,0x80000000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="793">
            <object type="PU" os_index="191" cpuset="0x80000000,,,,,0x0" complete_cpuset="0x80000000,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="791"/>
            <object type="PU" os_index="383" cpuset="0x80000000,,,,,,,,,,,0x0" complete_cpuset="0x80000000,,,,,,,,,,,0x0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="792"/>
          </object>
        </object>
      </object>
    </object>
  </object>
  <support name="discovery.pu"/>
  <support name="discovery.numa"/>
  <support name="discovery.numa_memory"/>
  <support name="custom.exported_support"/>
</topology>
