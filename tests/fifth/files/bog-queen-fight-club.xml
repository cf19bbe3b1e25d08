<?xml version="1.0" encoding="UTF-8"?>
<compendium version="5">
  <item><name>Reed &amp; Rush</name></item>
  <monster>
    <name>Bog Queen</name>
    <size>L</size><type>monstrosity</type>
    <ac>15 (natural armor)</ac><hp>95 (10d10+40)</hp><speed>30 ft., swim 30 ft.</speed>
    <str>18</str><dex>8</dex><con>18</con><int>10</int><wis>14</wis><cha>12</cha>
    <save>Con +7, Wis +5</save>
    <resist>cold; bludgeoning, piercing, and slashing from nonmagical attacks</resist><vulnerable/><immune></immune>
    <conditionImmune>poisoned</conditionImmune>
    <cr>6</cr>
    <trait>
      <name>Source</name>
      <text>Fen Tales p. 3</text>
    </trait>
    <trait>
      <name>Magic Resistance</name>
      <text><![CDATA[The queen has advantage on saving throws against spells and other magical effects.]]></text>
    </trait>
    <action>
      <name>Multiattack</name>
      <text>The queen makes three attacks: one with her bite and two with her claws.</text>
    </action>
    <action>
      <name>Bite</name>
      <text>Melee Weapon Attack: +7 to hit, reach 5 ft., one target. Hit: 13 (2d8 + 4) piercing damage.</text>
      <text>The target must succeed on a DC 15 Constitution saving throw or be poisoned for 1 minute. It can repeat the saving throw at the end of each of its turns.</text>
      <attack>Bite|+7|2d8+4</attack>
    </action>
    <action>
      <name>Claw</name>
      <text>Melee Weapon Attack: &#43;7 to hit, reach 5 ft., one target. Hit: 7 (1d6 + 4) slashing damage.</text>
    </action>
    <action>
      <name>Marsh Gas</name>
      <text>Each creature in a 30-foot cone must make a DC 15 Dexterity saving throw, taking 21 (6d6) fire damage on a failed save, or half as much on a success.</text>
      <recharge>D5</recharge>
    </action>
    <legendary>
      <name>Legendary Actions (2/Turn)</name>
      <text>The queen can take 2 legendary actions, choosing from the options below.</text>
    </legendary>
    <legendary>
      <name>Swipe (Costs 2 Actions)</name>
      <text>The queen makes one claw attack.</text>
    </legendary>
  </monster>
</compendium>
