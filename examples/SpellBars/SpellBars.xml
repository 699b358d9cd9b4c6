<Ui xmlns="http://www.blizzard.com/wow/ui/">
  <Script file="SpellBars.lua"/>
  <StatusBar name="SpellBarsPlayer" inherits="SpellBarsTemplate" parent="UIParent">
    <Anchors><Anchor point="CENTER"><Offset><AbsDimension x="0" y="-150"/></Offset></Anchor></Anchors>
    <BarColor r="1" g="0.7" b="0"/>
  </StatusBar>
  <StatusBar name="SpellBarsTarget" inherits="SpellBarsTemplate" parent="TargetFrame">
    <Anchors><Anchor point="TOP" relativePoint="BOTTOM"/></Anchors>
    <BarColor r="1" g="0.4" b="0.4"/>
  </StatusBar>
  <Frame name="SpellBars">
    <Scripts>
      <OnLoad>SpellBars_OnLoad()</OnLoad>
      <OnEvent>SpellBars_OnEvent()</OnEvent>
    </Scripts>
  </Frame>
</Ui>
